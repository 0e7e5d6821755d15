/** The exercises that need no Python, and the way to those that do. */
import { button, child, element, failure, messageOf, whenNear } from "../dom";
import { Card, type Settings } from "./card";
import { follow, recall } from "./progress";
import type { Verdict } from "./verdict";

/** Read 0.25, −.25, 2.5e-1, 1/4, 0,25 or 1 250. A comma that could mean two things is refused. */
function readNumber(text: string): number | string {
  const tidy = text.replace(/\s/g, "").replace(/[−–]/g, "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(tidy)) {
    return `Is that ${tidy.replace(",", "")} or ${tidy.replace(",", ".")}? Write it with no comma.`;
  }
  const grouped = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(tidy);
  const parts = tidy.replaceAll(",", grouped ? "" : ".").split("/");
  const [top, bottom = 1] = parts.map((part) => (part ? Number(part) : NaN));
  const isNumber = parts.length <= 2 && Number.isFinite(top / bottom);
  return isNumber ? top / bottom : "Give one number, such as 0.25 or 1/4.";
}

function keep(card: Card, field: HTMLInputElement | HTMLTextAreaElement): void {
  field.ariaLabel = `Your answer to ${card.settings.title}`;
  field.value = recall(card.settings.id)?.answer ?? "";
  field.oninput = () => {
    card.save(field.value);
  };
  follow(card.settings.id, (entry) => (field.value = entry.answer));
}

async function judge({ id, bands }: Settings, value: number): Promise<Verdict> {
  const band = bands?.find(({ low, high }) => low <= value && value <= high);
  if (band) return band.verdict;
  try {
    const { callPython } = await import("../python/client");
    const code = `answer = ${String(value)}`;
    return (await callPython("annlab.course.page_checks:check", [id, code], {})) as Verdict;
  } catch (error) {
    return { passed: false, summary: "Python failed. Try again.", diagnosis: messageOf(error) };
  }
}

function mountNumber(card: Card): void {
  const field = element("input", { type: "text", autocomplete: "off", placeholder: "Your answer" });
  const check = async () => {
    const answer = field.value;
    const value = readNumber(answer);
    card.feedback.replaceChildren(element("p", { className: "ann-status" }, "Checking…"));
    const isNumber = typeof value === "number";
    const verdict = isNumber
      ? await judge(card.settings, value)
      : { passed: false, summary: value };
    card.feedback.replaceChildren();
    card.report(verdict, answer);
  };
  keep(card, field);
  const submit = button("Check", () => void check(), "ann-primary");
  field.onkeydown = (event) => {
    if (event.key === "Enter") submit.click();
  };
  card.lay(field, [submit]);
}

function mountWords(card: Card): void {
  const field = element("textarea", { rows: 4 });
  const hasModel = card.node.querySelector(".ann-solution");
  field.placeholder = `Write your answer${hasModel ? ", then compare it with the model answer" : ""}.`;
  const finish = () => {
    const passed = field.value.trim() !== "";
    const summary = passed ? "Marked as done, on your own judgement." : "Write your answer first.";
    card.feedback.replaceChildren();
    card.report({ passed, summary }, field.value);
  };
  keep(card, field);
  card.lay(field, [button("Mark as done", finish, "ann-primary")], "model answer");
}

export function mountExercise(node: HTMLElement): void {
  const card = new Card(node);
  if (card.settings.kind === "number") mountNumber(card);
  else if (card.settings.kind === "explain") mountWords(card);
  else whenNear(node, () => void loadEditor(card));
}

async function loadEditor(card: Card): Promise<void> {
  const place = child(card.node, ".ann-answer");
  place.append(element("p", { className: "ann-status" }, "Loading the editor…"));
  const coding = await import("./coding").catch(() => undefined);
  if (coding) coding.mountCode(card);
  else place.replaceChildren(failure("The editor"));
}
