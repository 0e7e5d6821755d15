/** The playground's controls, made from the settings that Python describes. */
import { button, element } from "../dom";

export interface Layout {
  schema: Record<string, { label: string; group: string; default: string; options: string[] }>;
  own: string[];
  features: Record<string, string>;
  limits: { layers: number; units: number; points: number };
}

export interface Store {
  get: (name: string) => string;
  set: (name: string, value: string) => void;
}

const items = (list: string) => list.split(",").filter(Boolean);

function menu(name: string, layout: Layout, store: Store): HTMLElement {
  const { label, options } = layout.schema[name];
  const select = element("select", { name }, ...options.map((text) => new Option(text)));
  select.value = store.get(name);
  select.onchange = () => {
    store.set(name, select.value);
  };
  return element("label", { className: "ann-field" }, element("span", {}, label), select);
}

export function ticks(name: string, labels: Record<string, string>, store: Store, least = 0) {
  const chosen = items(store.get(name));
  return Object.entries(labels).map(([key, label]) => {
    const box = element("input", { type: "checkbox", name: `${name}-${key}` });
    box.checked = chosen.includes(key);
    box.disabled = box.checked && chosen.length <= least;
    box.onchange = () => {
      const wanted = (other: string) => (other === key ? box.checked : chosen.includes(other));
      store.set(name, Object.keys(labels).filter(wanted).join(","));
    };
    return element("label", { className: "ann-tick" }, box, label);
  });
}

function layerButtons({ limits }: Layout, store: Store): HTMLElement[] {
  const sizes = items(store.get("layers")).slice(0, limits.layers).map(Number);
  const offer = (text: string, name: string, wanted: number[], possible: boolean) =>
    Object.assign(
      button(text, () => {
        store.set("layers", wanted.join(","));
      }),
      {
        name,
        ariaLabel: name,
        disabled: !possible,
      },
    );
  const layers = sizes.map((size, k) =>
    element(
      "span",
      { className: "ann-layer" },
      offer("−", `Remove a unit from layer ${k + 1}`, sizes.with(k, size - 1), size > 1),
      `${size} ${size > 1 ? "units" : "unit"}`,
      offer("+", `Add a unit to layer ${k + 1}`, sizes.with(k, size + 1), size < limits.units),
    ),
  );
  return [
    ...layers,
    offer("Add layer", "Add layer", [...sizes, 2], sizes.length < limits.layers),
    offer("Remove layer", "Remove layer", sizes.slice(0, -1), sizes.length > 0),
  ];
}

function field(name: string, layout: Layout, store: Store): HTMLElement[] {
  const row = (parts: HTMLElement[]) => [element("div", { className: "ann-row" }, ...parts)];
  if (items(store.get("hide")).includes(name)) return [];
  if (name === "features") return row(ticks(name, layout.features, store, 1));
  if (name === "layers") return row(layerButtons(layout, store));
  if (name === "classes" && !["blobs", "spirals", "own"].includes(store.get("data"))) return [];
  if (name === "classes" && store.get("data") === "own" && store.get("task") === "regression")
    return [];
  if (["noise", "sample"].includes(name) && store.get("data") === "own") return [];
  if (name === "strength" && store.get("penalty") === "none") return [];
  return layout.schema[name].options.length ? [menu(name, layout, store)] : [];
}

export function group(title: string, layout: Layout, store: Store, ...extras: Node[]): HTMLElement {
  const names = Object.keys(layout.schema).filter((name) => layout.schema[name].group === title);
  const fields = [...names.flatMap((name) => field(name, layout, store)), ...extras];
  return element(
    "fieldset",
    { hidden: fields.length === 0 },
    element("legend", {}, title),
    ...fields,
  );
}
