/** An exercise that is answered in code. */
import { button, element, messageOf } from "../dom";
import { callPython, stopPython, Stopped } from "../python/client";
import type { Card, Settings } from "./card";
import { makeEditor } from "./editor";
import { follow, recall } from "./progress";
import type { Verdict } from "./verdict";

/** The starter, with the reader's own passing answers in place of the book's earlier parts. */
function personalStarter({ starter, earlier }: Settings): string {
  return Object.entries(earlier).reduce((code, [id, books]) => {
    const own = recall(id)?.passed?.replace(/^import numpy as np\n+/, "");
    return code.replace(books, () => own?.trim() ?? books);
  }, starter);
}

export function mountCode(card: Card): void {
  const { id, title } = card.settings;
  const editor = makeEditor({
    code: recall(id)?.answer ?? personalStarter(card.settings),
    label: `Your code for ${title}`,
    onChange: (code) => {
      card.save(code);
    },
    onSubmit: () => {
      check.click();
    },
  });
  const replaceCode = (insert: string) => {
    const code = editor.state.doc.toString();
    if (insert !== code) editor.dispatch({ changes: { from: 0, to: code.length, insert } });
  };
  follow(id, (entry) => {
    replaceCode(entry.answer);
  });

  async function send(action: "run" | "check"): Promise<void> {
    const code = editor.state.doc.toString();
    const bar = element("progress", { max: 1, ariaLabel: "Progress" });
    const doing = element("span", {}, "Starting Python…");
    const status = element("p", { className: "ann-status" }, bar, doing);
    const printed = element("pre", { className: "ann-printed" });
    card.feedback.replaceChildren(status, printed);
    run.disabled = check.disabled = true;
    stop.hidden = false;
    try {
      const verdict = (await callPython(
        `annlab.course.page_checks:${action}`,
        action === "run" ? [code] : [id, code],
        {
          loading: (share) => (bar.value = share),
          started: () => {
            bar.removeAttribute("value");
            doing.textContent = "Running…";
          },
          printed: (text) => {
            printed.append(text);
          },
        },
      )) as Verdict | null;
      if (verdict) card.report(verdict, code);
      else if (!printed.textContent) printed.append("Your code ran, and printed nothing.");
    } catch (error) {
      const summary = error instanceof Stopped ? "Stopped." : "Python failed. Try again.";
      card.report({ passed: false, summary, diagnosis: messageOf(error) }, code);
    } finally {
      status.remove();
      run.disabled = check.disabled = false;
      stop.hidden = true;
    }
  }

  const run = button("Run", () => void send("run"));
  const check = button("Check", () => void send("check"), "ann-primary");
  const stop = button("Stop", stopPython);
  stop.hidden = true;
  const reset = button("Start again", () => {
    if (confirm("Replace your code with the starter?")) replaceCode(personalStarter(card.settings));
  });
  const keys = element(
    "p",
    { className: "ann-keys" },
    "Ctrl+Enter checks. Esc, then Tab, leaves the editor.",
  );
  card.lay(element("div", {}, editor.dom, keys), [check, run, stop, reset]);
}
