/** What every exercise has on the page: feedback, hints, a solution and a place in the progress. */
import { button, child, element, setBusy, settingsOf } from "../dom";
import { follow, isDone, remember } from "./progress";
import { renderVerdict, type Verdict } from "./verdict";

export interface Settings {
  id: string;
  kind: "function" | "bug" | "goal" | "number" | "explain";
  title: string;
  starter: string;
  earlier: Record<string, string>;
  /** A copy with no solutions has none of these, and Python checks the number. */
  bands?: { low: number; high: number; verdict: Verdict }[];
}

/** Hints and solutions lie under the feedback, which on a phone is often off the screen. */
function reveal(part: HTMLElement): void {
  part.hidden = false;
  part.scrollIntoView({ block: "nearest" });
}

export class Card {
  readonly settings: Settings;
  readonly feedback = element("div", { className: "ann-feedback", role: "status" });
  private readonly warning = element("p", { className: "ann-notice", role: "alert" });

  constructor(readonly node: HTMLElement) {
    this.settings = settingsOf(node) as Settings;
    const showDone = () => node.classList.toggle("ann-done", isDone(this.settings.id));
    showDone();
    follow(this.settings.id, showDone);
  }

  lay(field: HTMLElement, buttons: HTMLElement[], solution = "solution"): void {
    const row = element("div", { className: "ann-buttons" }, ...buttons, this.hintButton());
    // A course's copy of the book may have no solutions.
    if (this.node.querySelector(".ann-solution")) row.append(this.solutionButton(solution));
    child(this.node, ".ann-answer").replaceChildren(field, row, this.warning, this.feedback);
  }

  save(answer: string): void {
    const unsaved = "This browser is not keeping your work. Copy it somewhere before you leave.";
    this.warning.textContent = remember(this.settings.id, { answer }) ? "" : unsaved;
  }

  report(verdict: Verdict, answer: string): void {
    this.feedback.append(renderVerdict(verdict));
    if (!verdict.passed) return;
    remember(this.settings.id, { passed: answer });
    this.node.classList.add("ann-done");
  }

  private hintButton(): HTMLElement {
    const hints = [...this.node.querySelectorAll<HTMLElement>(".ann-hint")];
    const next = button("Hint", () => {
      const hint = hints.shift();
      if (hint) reveal(hint);
      next.textContent = hints.length ? "Next hint" : "No more hints";
      setBusy(next, hints.length === 0);
    });
    return next;
  }

  private solutionButton(name: string): HTMLElement {
    const solution = child(this.node, ".ann-solution");
    const toggle = button(`Show ${name}`, () => {
      if (solution.hidden) reveal(solution);
      else solution.hidden = true;
      toggle.textContent = `${solution.hidden ? "Show" : "Hide"} ${name}`;
    });
    return toggle;
  }
}
