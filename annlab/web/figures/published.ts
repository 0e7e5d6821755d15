/** A figure in the published page, whose frames were all worked out by the build. */
import { child, download, messageOf, settingsOf, whenNear } from "../dom";
import { Canvas } from "./canvas";
import { makeControl, type Control } from "./controls";
import type { Frame, Layout, Mark } from "./frame";

interface Settings {
  controls: Control[];
  first: Frame;
}

type Grid = [Mark[], Layout[], [string, number, number[]][], [number[], string, string][]];

const HEADER = 68; // With the gaps round the panels.

async function fetchFrames(url: string): Promise<Frame[]> {
  const packed = await (await download(url)).blob();
  const text = new Response(packed.stream().pipeThrough(new DecompressionStream("gzip")));
  const [marks, layouts, stored, frames] = (await text.json()) as Grid;
  const panels = stored.map(([title, layout, numbers]) => ({
    title,
    layout: layouts[layout],
    marks: numbers.map((number) => marks[number]),
  }));
  return frames.map(([numbers, readout, notice]) => ({
    panels: numbers.map((number) => panels[number]),
    readout,
    notice,
  }));
}

const heightOf = (parent: Element, selector: string) =>
  parent.querySelector<HTMLElement>(selector)?.offsetHeight ?? 0;

/** On a slide, all of the figure must fit. On a phone, its controls, panels and readout must. */
function roomIn(figure: HTMLElement): number {
  const slide = figure.closest(".ann-slide");
  if (slide) {
    const parts = [...slide.children].map((part) => part.getBoundingClientRect().height);
    const zoom = figure.getBoundingClientRect().height / figure.offsetHeight;
    const spare = 0.96 * innerHeight - 20 - parts.reduce((total, height) => total + height);
    return innerHeight < 600 ? Infinity : heightOf(figure, ".ann-panels") + spare / zoom;
  }
  if (!matchMedia("screen and (max-width: 600px) and (min-height: 500px)").matches) return Infinity;
  return (
    innerHeight - HEADER - heightOf(figure, ".ann-controls") - heightOf(figure, ".ann-readout")
  );
}

export function mountFigure(figure: HTMLElement): void {
  const { controls, first } = settingsOf(figure) as Settings;
  const host = child(figure, ".ann-canvas");
  const canvas = new Canvas(host, host.dataset.alt ?? "", () => roomIn(figure));
  const positions = controls.map((control) => control.start);
  let frames: Promise<Frame[]> | undefined;

  async function update(): Promise<void> {
    // Until the frames come, the picture is that of another setting.
    host.classList.toggle(
      "ann-waiting",
      positions.some((p, k) => p !== controls[k].start),
    );
    try {
      const all = await (frames ??= fetchFrames(figure.dataset.grid ?? ""));
      canvas.show(all[positions.reduce((index, p, k) => index * controls[k].texts.length + p, 0)]);
      figure.dataset.ready = "true";
    } catch (error) {
      frames = undefined;
      canvas.fail(`This figure could not be drawn (${messageOf(error)}). Move a control to retry.`);
    }
    host.classList.remove("ann-waiting");
  }

  const inputs = controls.map((control, k) =>
    makeControl(control, (position) => {
      positions[k] = position;
      void update();
    }),
  );
  child(figure, ".ann-controls").append(...inputs);
  canvas.show(first);
  whenNear(figure, () => void update());
}
