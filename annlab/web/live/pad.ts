/** The drawing pad gathers strokes. Python turns them into pixels, and reads those. */
import { button, element, messageOf } from "../dom";
import { Canvas } from "../figures/canvas";
import type { Frame } from "../figures/frame";
import type { Description, Host } from "./live";

type Strokes = [number, number][][];
const SVG = "http://www.w3.org/2000/svg";

export function mountPad(node: HTMLElement, { opening, alt }: Description, { ask }: Host): void {
  const example = opening as { strokes: Strokes; frame: Frame };
  let strokes = example.strokes;
  let [isExample, asking, stale, answered] = [true, false, false, false];

  const paper = document.createElementNS(SVG, "svg");
  const path = paper.appendChild(document.createElementNS(SVG, "path"));
  paper.setAttribute("viewBox", "0 0 1 1");
  Object.assign(paper, { role: "img", ariaLabel: "A square to draw a digit in" });
  const trace = () => {
    path.setAttribute(
      "d",
      strokes.map((points) => `M${[points[0], ...points].join("L")}`).join(""),
    );
  };

  /** Keep one question in flight, so that answers never lag behind the pen. */
  async function update(): Promise<void> {
    trace();
    stale = true;
    if (asking) return;
    asking = true;
    // While Python starts, the example's result would pass for a misreading of the reader's digit.
    results.classList.toggle("ann-waiting", !answered);
    try {
      while (stale) {
        stale = false;
        canvas.show((await ask({ strokes })) as Frame);
        answered = true;
        results.classList.remove("ann-waiting");
      }
    } catch (error) {
      results.classList.remove("ann-waiting");
      canvas.fail(`The digit could not be read. ${messageOf(error)} Draw again to retry.`);
    } finally {
      asking = false;
    }
  }

  const extend = (event: PointerEvent) => {
    const box = paper.getBoundingClientRect();
    const along = (offset: number) => Math.min(Math.max(offset / box.width, 0), 1);
    strokes.at(-1)?.push([along(event.clientX - box.left), along(event.clientY - box.top)]);
    void update();
  };
  paper.onpointerdown = (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    paper.setPointerCapture(event.pointerId);
    strokes = [...(isExample ? [] : strokes), []];
    isExample = false;
    extend(event);
  };
  paper.onpointermove = (event) => {
    if (paper.hasPointerCapture(event.pointerId)) extend(event);
  };
  const clear = button("Clear", () => {
    strokes = [];
    void update();
  });

  const results = element("div");
  node.append(element("div", { className: "ann-paper" }, paper, clear), results);
  const canvas = new Canvas(results, alt);
  canvas.show(example.frame);
  trace();
}
