import * as Plot from "@observablehq/plot";
import { accumulate, cssColor, first, RESOLUTION, type Each, type Shapes } from "./frame";

const SYMBOLS = ["circle", "triangle", "square", "diamond", "star", "wye", "cross"];
export const SYMBOL_GLYPHS = ["●", "▲", "■", "◆", "★", "Y", "✚"];
const symbol = (k: number) => SYMBOLS[k % SYMBOLS.length];
const PAPER = "var(--ann-paper)";

/** One value for all the items, or a channel that Plot must use as it is. */
function style<T>(values: Each<T>, convert: (value: T) => string | number): never {
  const result = Array.isArray(values)
    ? { value: values.map(convert), scale: null }
    : convert(values);
  return result as never;
}

export function toPlot(mark: Shapes): Plot.Markish {
  const [x, y, x2, y2] = [mark.x, mark.y, mark.x2, mark.y2].map(accumulate);
  const color = style(mark.color, cssColor);
  const opacity = style(mark.opacity, Number);
  const stroke = {
    stroke: color,
    strokeOpacity: opacity,
    strokeWidth: style(mark.width ?? 1, Number),
    strokeDasharray: mark.dashed ? "6 5" : undefined,
    strokeLinecap: mark.dashed ? "butt" : "round",
  };
  const fill = { fill: color, fillOpacity: opacity };
  const ends = { x1: x, y1: y, x2, y2 };
  switch (mark.kind) {
    case "line":
      return Plot.line(x, { x, y, ...stroke });
    case "band":
      return Plot.areaY(x, { x, y1: y, y2, ...fill });
    case "bars":
      return Plot.rect(x, { ...ends, ...fill });
    case "segments":
      return Plot.link(x, { ...ends, ...stroke });
    case "arrows":
      return Plot.arrow(x, { ...ends, ...stroke, headLength: 7 });
    case "dots":
      return Plot.dot(x, {
        x,
        y,
        r: style(mark.size ?? 4, Number),
        symbol: Array.isArray(mark.symbol) ? mark.symbol.map(symbol) : symbol(mark.symbol ?? 0),
        sort: null,
        opacity,
        ...(mark.hollow
          ? { fill: PAPER, stroke: color, strokeWidth: 1.6 }
          : { fill: color, stroke: PAPER, strokeWidth: 0.6 }),
      });
    case "text":
      return Plot.text(x, {
        x,
        y,
        text: Array.isArray(mark.text) ? mark.text : x.map(() => mark.text),
        fontSize: first(mark.size ?? 13),
        textAnchor: mark.anchor,
        dx: mark.dx,
        dy: -(mark.dy ?? 0),
        ...fill,
        stroke: PAPER,
        strokeWidth: 3,
        strokeOpacity: 0.7,
      });
  }
}

/** An arrow just inside the frame, pointing to where a mark has gone. */
export function signs({ off = [], color }: Shapes, width: number, height: number): Plot.Markish[] {
  const inside = (share: number, pixels: number) =>
    RESOLUTION * Math.min(Math.max(share, 10 / pixels), 1 - 10 / pixels);
  const arrow = (stroke: string, strokeWidth: number) =>
    Plot.vector(off, {
      x: ([x]: number[]) => inside(x, width),
      y: ([, y]: number[]) => inside(y, height),
      rotate: ([, , turns]: number[]) => 90 * turns,
      length: 16,
      r: 6,
      stroke,
      strokeWidth,
      className: "ann-off",
    });
  return off.length
    ? [arrow(PAPER, 6), arrow(cssColor(Array.isArray(color) ? "ink" : color), 2.5)]
    : [];
}
