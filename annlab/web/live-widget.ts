/** A live figure in Jupyter. */
import type { RenderProps } from "@anywidget/types";
import { element, keepKeysFromJupyter } from "./dom";
import "./figures/figure.css";
import { mountLive, type Description } from "./live/live";
import "./live/live.css";

interface Answer {
  id: number;
  reply?: unknown;
  error?: string;
}

interface Traits {
  relay_id: string;
  description: Description;
}

async function render({ model, el }: RenderProps<Traits>): Promise<void> {
  const relay = await model.widget_manager.get_model(
    model.get("relay_id").replace("IPY_MODEL_", ""),
  );
  const description = model.get("description");
  const ask = (message: object) =>
    new Promise((resolve, reject) => {
      const id = Math.random();
      const listen = (answer: Answer) => {
        if (answer.id !== id) return;
        relay.off("msg:custom", listen);
        if (answer.error) reject(new Error(answer.error));
        else resolve(answer.reply);
      };
      relay.on("msg:custom", listen);
      relay.send({ id, message });
    });
  el.style.maxWidth = "820px";
  keepKeysFromJupyter();
  el.append(element("p", { className: "ann-prompt" }, description.prompt));
  mountLive(el, description, { ask, ownsAddress: false });
  el.append(element("p", { className: "ann-caption" }, description.caption));
}

export default { render };
