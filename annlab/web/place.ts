/** The reader's place on the page. Its one owner is the page's entry in the browser's history. */

interface Place {
  block: number;
  top: number;
}

const BLOCKS = ".bd-article section > :not(section), .ann-slide";
const blocks = () => [...document.querySelectorAll(BLOCKS)];

export function noteInHistory(facts: object, address?: string): void {
  history.replaceState({ ...(history.state as object | null), ...facts }, "", address);
}

/** Start to note the place. The result goes back to it, unless the reader has moved meanwhile. */
export function keepPlace(): () => void {
  const { place } = (history.state ?? {}) as { place?: Place };
  let [hasMoved, hasReturned, timer] = [false, false, 0];
  for (const kind of ["wheel", "touchmove", "keydown", "pointerdown"]) {
    addEventListener(kind, () => (hasMoved = true), { capture: true, passive: true, once: true });
  }
  const note = () => {
    const tops = blocks().map((block) => block.getBoundingClientRect().top);
    const block = Math.max(
      tops.findLastIndex((top) => top < 100),
      0,
    );
    if (tops.length && (hasMoved || hasReturned))
      noteInHistory({ place: { block, top: tops[block] } });
  };
  addEventListener("scroll", () => {
    clearTimeout(timer);
    timer = window.setTimeout(note, 100);
  });
  addEventListener("click", note, true); // It may be on a link.

  let leftAt: number | undefined;
  return () => {
    // Dragging the scroll bar sends no event, but it moves the place by more than a formula does.
    const target = place
      ? blocks().at(place.block)
      : document.getElementById(location.hash.slice(1));
    const top = () => target?.getBoundingClientRect().top ?? 0;
    hasMoved ||= leftAt !== undefined && Math.abs(top() - leftAt) > innerHeight;
    if (hasMoved) return;
    if (place) scrollBy(0, top() - place.top);
    else target?.scrollIntoView();
    [leftAt, hasReturned] = [top(), true];
  };
}
