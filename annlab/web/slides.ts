/** Turning slides with a keyboard, or with a remote, which sends the same keys. */

const STEPS: Record<string, number | undefined> = {
  ArrowDown: 1,
  ArrowRight: 1,
  PageDown: 1,
  " ": 1,
  ArrowUp: -1,
  ArrowLeft: -1,
  PageUp: -1,
};
/** The keys that a control needs, while it is being worked from the keyboard. */
const OWN_KEYS: [string, string[]][] = [
  ["[type=range]", ["ArrowLeft", "ArrowRight"]],
  ["select", ["ArrowUp", "ArrowDown", " "]],
  ["[type=radio]", ["ArrowLeft", "ArrowRight", " "]],
  ["button, summary, [type=checkbox]", [" "]],
];

export function presentSlides(): void {
  const slides = [...document.querySelectorAll<HTMLElement>(".ann-slide")];
  for (const slide of slides) slide.tabIndex = -1;
  const shown = () =>
    slides.findLastIndex((slide) => slide.getBoundingClientRect().top < innerHeight / 2);
  let byPointer = false;

  function turn(step: number): void {
    const { top, bottom } = slides[shown()].getBoundingClientRect();
    const unseen = step > 0 ? bottom - innerHeight : -top;
    if (unseen > 30) return scrollBy(0, step * Math.min(unseen, 0.8 * innerHeight));
    const slide = slides[Math.min(Math.max(shown() + step, 0), slides.length - 1)];
    slide.scrollIntoView();
    slide.focus({ preventScroll: true });
  }

  addEventListener("pointerdown", () => (byPointer = true), true);
  addEventListener("keydown", (event) => {
    const [focused, step] = [document.activeElement, STEPS[event.key]];
    if (event.key === "Tab") {
      byPointer = false;
      if (!slides[shown()].contains(focused)) slides[shown()].focus({ preventScroll: true });
    }
    const isOwn = ([kind, keys]: [string, string[]]) =>
      focused?.matches(kind) && keys.includes(event.key);
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    if (!byPointer && OWN_KEYS.some(isOwn)) return;
    event.preventDefault();
    turn(event.shiftKey && event.key === " " ? -1 : step);
  });
}
