import * as Plot from "@observablehq/plot";
import type { Axis, Layout } from "./frame";

const TALLEST = 340;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

export interface Box {
  width: number;
  height: number;
  marginLeft: number;
  marginRight: number;
  marginTop: number;
  marginBottom: number;
}

function powerOfTen(exponent: number): string {
  if (Math.abs(exponent) <= 3) return String(Number(`1e${exponent}`));
  const digits = String(Math.abs(exponent)).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
  return `10${exponent < 0 ? "⁻" : ""}${digits}`;
}

/** The author's ticks, or round numbers on a logarithmic axis, or null for Plot's own. */
function ticksOf(axis: Axis): [number, string][] | null {
  if (axis.ticks ?? !axis.log) return axis.ticks;
  const ends = axis.domain.map(Math.log10).sort((a, b) => a - b);
  const [low, high] = [Math.ceil(ends[0] - 1e-9), Math.floor(ends[1] + 1e-9)];
  if (high - low < 2) {
    return [low - 1, low, low + 1]
      .flatMap((exponent) => [1, 2, 5].map((digit) => Number(`${digit}e${exponent}`)))
      .filter(
        (place) => Math.abs(2 * Math.log10(place) - ends[0] - ends[1]) <= ends[1] - ends[0] + 1e-9,
      )
      .map((place) => [place, String(place)]);
  }
  const stride = Math.ceil((high - low + 1) / 7);
  return Array.from({ length: high - low + 1 }, (_, i) => low + i)
    .filter((exponent) => exponent % stride === 0)
    .map((exponent) => [10 ** exponent, powerOfTen(exponent)]);
}

export function measure({ x, y, aspect }: Layout, available: number, squeeze: number): Box {
  const rounded = (end: number) => end.toLocaleString("en", { maximumSignificantDigits: 2 });
  const texts = ticksOf(y)?.map(([, text]) => text) ?? ["−0.0", ...y.domain.map(rounded)];
  const marginLeft = y.label ? 28 + 7 * Math.max(2, ...texts.map((text) => text.length)) : 2;
  const marginRight = x.label ? 18 : 2;
  const marginTop = y.label ? 8 : 2;
  const marginBottom = x.label ? 44 : y.label ? 8 : 2;
  let inner = Math.max(available - marginLeft - marginRight, 40);
  if (aspect) inner = Math.min(inner, TALLEST / aspect);
  if (aspect) inner *= squeeze;
  const height = aspect ? inner * aspect : squeeze * Math.min(Math.max(0.6 * inner, 185), 260);
  return {
    width: Math.floor(inner + marginLeft + marginRight),
    height: Math.round(height + marginTop + marginBottom),
    ...{ marginLeft, marginRight, marginTop, marginBottom },
  };
}

export function drawAxes({ x, y }: Layout, box: Box): Element {
  const scale = (axis: Axis, tickSpacing: number): Plot.ScaleOptions => {
    const ticks = ticksOf(axis);
    // Plot's own logarithmic scale thins out the labels that it is given.
    const along = axis.log ? Math.log10 : Number;
    return {
      type: "linear",
      domain: axis.domain.map(along),
      axis: axis.label ? true : null,
      label: axis.label,
      labelAnchor: "center",
      labelArrow: "none",
      labelOffset: axis === x ? 38 : undefined,
      tickSize: 4,
      tickSpacing,
      ...(ticks && {
        ticks: ticks.map(([place]) => along(place)),
        tickFormat: (_: unknown, i: number) => ticks[i][1],
      }),
    };
  };
  const frame = x.label || y.label ? Plot.frame({ strokeOpacity: 0.3 }) : null;
  const style = { fontSize: "12px", fontFamily: "inherit", overflow: "visible" };
  const axes = Plot.plot({ ...box, x: scale(x, 60), y: scale(y, 40), marks: [frame], style });
  for (const [name, { label }, room] of [
    ["x", x, box.width - box.marginLeft],
    ["y", y, box.height - box.marginBottom],
  ] as const) {
    const text = axes.querySelector<SVGElement>(`[aria-label="${name}-axis label"]`);
    text?.style.setProperty(
      "font-size",
      `${Math.min(Math.max((1.9 * room) / label.length, 9), 12)}px`,
    );
  }
  axes.classList.add("ann-axes");
  return axes;
}
