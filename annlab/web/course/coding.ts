/** An exercise that is answered in code. */
import { button, element, messageOf, setBusy } from "../dom";
import { callPython, stopPython, Stopped } from "../python/client";
import type { Card } from "./card";
import { personalStarter } from "./earlier";
import { makeEditor } from "./editor";
import { follow, recall } from "./progress";
import type { Verdict } from "./verdict";

export function mountCode(card: Card): void {
  const { id, title } = card.settings;
  let isFollowing = false;
  const editor = makeEditor({
    code: recall(id)?.answer ?? personalStarter(card.settings),
    label: `Your code for ${title}`,
    onChange: (code) => {
      // Saving what another tab sent would undo whatever has been typed there since.
      if (!isFollowing) card.save(code);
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
    isFollowing = true;
    replaceCode(entry.answer);
    isFollowing = false;
  });

  async function send(action: "run" | "check"): Promise<void> {
    const code = editor.state.doc.toString();
    const bar = element("progress", { max: 1, ariaLabel: "Progress" });
    const doing = element("span", {}, "Starting Python…");
    const status = element("p", { className: "ann-status" }, bar, doing);
    const printed = element("pre", { className: "ann-printed" });
    // A verdict shows what its own case printed, so this is needed only if there is none.
    const duringCases = element("pre", { className: "ann-printed" });
    card.feedback.replaceChildren(status, printed, duringCases);
    showRunning(true);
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
          printed: (text, isAside) => {
            (isAside && action === "check" ? duringCases : printed).append(text);
          },
        },
      )) as Verdict | null;
      duringCases.remove();
      if (verdict) card.report(verdict, code);
      else if (!printed.textContent) printed.append("Your code ran, and printed nothing.");
    } catch (error) {
      const summary = error instanceof Stopped ? "Stopped." : "Python failed. Try again.";
      card.report({ passed: false, summary, diagnosis: messageOf(error) }, code);
    } finally {
      status.remove();
      showRunning(false);
    }
  }

  function showRunning(running: boolean): void {
    if (document.activeElement === stop) check.focus();
    for (const control of [run, check, reset]) setBusy(control, running);
    stop.hidden = !running;
  }

  const run = button("Run", () => void send("run"));
  const check = button("Check", () => void send("check"), "ann-primary");
  const stop = button("Stop", stopPython);
  stop.hidden = true;
  const reset = button("Start again", () => {
    if (!confirm("Replace your code with the starter?")) return;
    replaceCode(personalStarter(card.settings));
    card.feedback.replaceChildren();
  });
  const keys = element(
    "p",
    { className: "ann-keys" },
    "Ctrl+Enter checks. Esc, then Tab, leaves the editor.",
  );
  card.lay(element("div", {}, editor.dom, keys), [check, run, stop, reset]);
}
