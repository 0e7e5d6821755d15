import { child, element, settingsOf } from "../dom";
import { callPython } from "../python/client";
import { mountLive, type Description } from "./live";

export function mountPublished(figure: HTMLElement): void {
  const description = settingsOf(figure) as Description;
  const address = figure.dataset.file ?? "";
  const file = address.replace(/^.*\//, "");
  const files = file ? { [file]: new URL(address, location.href).href } : {};
  const bar = element("progress", { max: 1, ariaLabel: "Loading" });
  const status = element("p", { className: "ann-status", hidden: true }, bar, "Starting Python…");
  const loading = (share: number) => {
    status.hidden = false;
    bar.value = share;
  };
  const ask = (message: object) =>
    callPython(
      "annlab.live.in_page:respond",
      [description.kind, file, message],
      { loading },
      files,
    ).finally(() => (status.hidden = true));
  const body = child(figure, ".ann-body");
  body.append(status);
  mountLive(body, description, { ask, ownsAddress: true });
}
