/** The canvas under a figure's ipywidgets controls, in Jupyter. */
import type { RenderProps } from "@anywidget/types";
import { keepKeysFromJupyter } from "./dom";
import { Canvas } from "./figures/canvas";
import "./figures/figure.css";
import type { Frame } from "./figures/frame";

interface Traits {
  relay_id: string;
  alt: string;
}

async function render({ model, el }: RenderProps<Traits>): Promise<() => void> {
  const relay = await model.widget_manager.get_model<{ value: string }>(
    model.get("relay_id").replace("IPY_MODEL_", ""),
  );
  const canvas = new Canvas(el, model.get("alt"));
  keepKeysFromJupyter();
  const show = () => {
    canvas.show(JSON.parse(relay.get("value")) as Frame);
  };
  relay.on("change:value", show);
  show();
  return () => {
    relay.off("change:value", show);
    canvas.close();
  };
}

export default { render };
