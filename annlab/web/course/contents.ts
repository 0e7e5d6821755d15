/** Progress in the table of contents, and the buttons that carry it to another browser. */
import { button, download, element, failure, messageOf } from "../dom";
import { CHANGED, exportProgress, importProgress, isDone } from "./progress";

function exportButton(): HTMLElement {
  return button("Export progress", () => {
    const href = URL.createObjectURL(new Blob([exportProgress()], { type: "application/json" }));
    element("a", { href, download: "annlab-progress.json" }).click();
  });
}

/** Safari erases a site's storage after seven days without a visit, unless it agrees to keep it. */
async function askToPersist(): Promise<void> {
  const place = document.activeElement?.closest(".ann-exercise, .ann-question");
  const storage = navigator.storage as StorageManager | undefined;
  if (await storage?.persist().catch(() => false)) return;
  const words = "This browser may erase your answers if you stay away for a week or more. ";
  const note = element("p", { className: "ann-keys ann-unkept" }, words, exportButton());
  (place ?? document.querySelector(".ann-transfer"))?.append(note);
}

function transferButtons(): HTMLElement {
  const message = element("p", { role: "alert" });
  const picker = element("input", { type: "file", accept: ".json", hidden: true });
  const consent = (clashes: number) =>
    confirm(
      `${String(clashes)} of the answers in that file differ from those in this browser. ` +
        "Replace the ones here? Cancel keeps them, and imports the rest.",
    );
  picker.onchange = async () => {
    try {
      if (!picker.files?.length) return;
      const { taken, kept } = await importProgress(picker.files[0], consent);
      message.textContent = `Imported ${taken} ${taken === 1 ? "answer" : "answers"}.`;
      if (kept) message.append(` Kept ${kept} of your own.`);
    } catch (error) {
      message.textContent = messageOf(error);
    }
    picker.value = "";
  };
  const buttons = [
    exportButton(),
    button("Import", () => {
      picker.click();
    }),
  ];
  return element("div", { className: "ann-transfer" }, ...buttons, picker, message);
}

export async function showProgress(): Promise<void> {
  const contents = document.querySelector(".bd-docs-nav");
  if (!contents) return;
  contents.append(transferButtons());
  addEventListener(CHANGED, () => void askToPersist(), { once: true });
  let tasks: Record<string, string[] | undefined>;
  try {
    tasks = (await (
      await download(new URL("contents.json", import.meta.url))
    ).json()) as typeof tasks;
  } catch {
    return contents.append(failure("The count of your answers"));
  }
  for (const link of contents.querySelectorAll("a")) {
    const ids = tasks[link.pathname.replace(/^.*\/|\.html$/g, "")];
    if (!ids?.length) continue;
    const badge = link.appendChild(element("span", { className: "ann-badge" }));
    const update = () => {
      const done = ids.filter(isDone).length;
      badge.hidden = done === 0;
      badge.textContent = `${String(done)}/${String(ids.length)}`;
      badge.title = "Quiz questions and exercises done";
    };
    update();
    for (const event of [CHANGED, "storage"]) addEventListener(event, update);
  }
}
