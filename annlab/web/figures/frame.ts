/** A frame, as annlab/figures encodes it. */

export type Steps = (number | null)[];
export type Each<T> = T | T[];

export interface Shapes {
  kind: "line" | "dots" | "bars" | "band" | "segments" | "arrows" | "text";
  label: string;
  x: Steps;
  y: Steps;
  x2?: Steps;
  y2?: Steps;
  color: Each<string>;
  opacity: Each<number>;
  width?: Each<number>;
  size?: Each<number>;
  symbol?: Each<number>;
  text?: Each<string>;
  dashed?: boolean;
  hollow?: boolean;
  anchor?: "start" | "middle" | "end";
  dx?: number;
  dy?: number;
  /** Where it leaves the axes: shares of each axis, and the direction in quarter turns from up. */
  off?: [number, number, number][];
}

export interface Heat {
  kind: "heat";
  label: string;
  x: Steps;
  y: Steps;
  levels: number[];
  columns: number;
  colors: string[];
  limits: [string, string];
  opacity: number;
  smooth: boolean;
}

export type Mark = Shapes | Heat;

export interface Axis {
  label: string;
  domain: [number, number];
  log: boolean;
  ticks: [number, string][] | null;
}

export interface Layout {
  x: Axis;
  y: Axis;
  aspect: number | null;
  width: number;
}

export interface Panel {
  title: string;
  layout: Layout;
  marks: Mark[];
}

export interface Frame {
  panels: Panel[];
  readout: string;
  notice: string;
}

export const RESOLUTION = 2000;
export const LEVELS = 100;

/** Add up a list of changes. A null is a gap, and comes back as NaN. */
export function accumulate(steps: Steps = []): number[] {
  let total = 0;
  return steps.map((step) => (step === null ? NaN : (total += step)));
}

export function cssColor(name: string): string {
  return `var(--ann-${name})`;
}

export function first<T>(values: Each<T>): T {
  return Array.isArray(values) ? values[0] : values;
}
