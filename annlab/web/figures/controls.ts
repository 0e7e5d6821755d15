/** Native, labelled inputs for a published figure. Each reports a position in its list. */
import { button, element } from "../dom";

export interface Control {
  kind: "slider" | "play" | "choice" | "toggle";
  label: string;
  texts: string[];
  start: number;
}

type Report = (position: number) => void;

function labelled(control: Control, ...parts: Node[]): HTMLElement {
  const name = element("span", { className: "ann-name" }, control.label);
  return element("label", { className: `ann-control ann-${control.kind}` }, name, ...parts);
}

function choice(control: Control, report: Report): HTMLElement {
  const select = element("select", {}, ...control.texts.map((text) => new Option(text)));
  select.selectedIndex = control.start;
  select.onchange = () => {
    report(select.selectedIndex);
  };
  return labelled(control, select);
}

function toggle(control: Control, report: Report): HTMLElement {
  const box = element("input", { type: "checkbox", checked: control.start === 1 });
  box.onchange = () => {
    report(Number(box.checked));
  };
  return labelled(control, box);
}

function slider(control: Control, report: Report): HTMLElement {
  const last = control.texts.length - 1;
  const range = element("input", { type: "range", min: "0", max: String(last), step: "1" });
  range.ariaLabel = control.label;
  const shown = element("span", { className: "ann-value", ariaHidden: "true" });
  shown.style.minWidth = `${String(Math.max(...control.texts.map((text) => text.length)))}ch`;
  const place = (position: number) => {
    range.valueAsNumber = position;
    shown.textContent = range.ariaValueText = control.texts[range.valueAsNumber];
  };
  const move = (position: number) => {
    place(position);
    report(range.valueAsNumber);
  };
  place(control.start);
  range.oninput = () => {
    move(range.valueAsNumber);
  };
  // A finger that lands on the track moves the thumb, even if it then goes on to scroll the page.
  range.onpointerdown = () => {
    const before = range.valueAsNumber;
    range.onpointercancel = () => {
      move(before);
    };
  };
  const field = labelled(control, range, shown);
  return control.kind === "play" ? withButtons(field, range, last, move) : field;
}

function withButtons(field: HTMLElement, range: HTMLInputElement, last: number, move: Report) {
  let timer: number | undefined;
  const pause = () => {
    clearInterval(timer);
    timer = undefined;
    play.textContent = "Play";
  };
  const start = () => {
    if (range.valueAsNumber === last) move(0);
    play.textContent = "Pause";
    const advance = () => {
      move(range.valueAsNumber + 1);
      if (range.valueAsNumber === last) pause();
    };
    timer = window.setInterval(advance, Math.min(700, Math.max(60, 6000 / last)));
  };
  const step = (by: number) => () => {
    pause();
    move(range.valueAsNumber + by);
  };
  const play = button(
    "Play",
    () => {
      (timer === undefined ? start : pause)();
    },
    "ann-primary",
  );
  range.addEventListener("input", pause);
  const buttons = element("span", {}, play, button("Back", step(-1)), button("Step", step(1)));
  return element("div", { className: "ann-player" }, field, buttons);
}

export function makeControl(control: Control, report: Report): HTMLElement {
  return { slider, play: slider, choice, toggle }[control.kind](control, report);
}
