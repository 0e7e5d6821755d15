/** The marking page: one question at a time, for the whole class. */
import { button, child, element, messageOf } from "../dom";
import "./marking.css";
import { fill } from "./maths";
import { ask, Outbox, type Change } from "./outbox";

interface Mark {
  automatic: number | null;
  needed: boolean;
  points: string;
  comment: string;
  doubt: string;
}
interface Item {
  points: number;
  comment: string;
}
interface Question {
  id: string;
  title: string;
  least: number;
  most: number;
  isExercise: boolean;
  statement: string;
  model: string;
  rubric: Item[];
  marks: Record<string, Mark>;
}
interface Class {
  students: { key: string; name: string; lateness: string }[];
  questions: Question[];
}

const part = (id: string) => child(document.body, `#${id}`);
const input = (id: string) => part(id) as HTMLInputElement;
const [points, comment, hide, menu] = [
  input("points"),
  input("comment"),
  input("hide"),
  input("question"),
];
const outbox = new Outbox((message, trouble) => {
  const show = trouble
    ? [
        " ",
        button("Show", () => {
          go(trouble.exercise, trouble.key);
        }),
      ]
    : [];
  if (part("saved").firstChild?.textContent !== message)
    part("saved").replaceChildren(message, ...show);
  part("saved").className = trouble ? "trouble" : "";
});

let data: Class;
let question: Question;
let key = "";
let editing = "";

const isWaiting = (mark?: Mark) => !!mark && ((mark.needed && !mark.points) || !!mark.doubt);
const waitingIn = (q: Question) => Object.values(q.marks).filter(isWaiting).length;
const place = () => data.students.findIndex((student) => student.key === key);
const lines = () => comment.value.split("\n").filter(Boolean);

function note(change: Change): void {
  const mark = data.questions.find((q) => q.id === change.exercise)?.marks[change.key];
  if (mark) Object.assign(mark, { points: change.points, comment: change.comment, doubt: "" });
}

async function load(): Promise<void> {
  const unsaved = outbox.waiting();
  data = (await ask("class")) as Class;
  [...unsaved, ...outbox.waiting()].forEach(note);
  const options = data.questions.map((q) => element("option", { value: q.id }));
  menu.replaceChildren(...options);
  const rows = data.students.map((student) =>
    button("", () => {
      go(question.id, student.key);
      part("answer").focus();
    }),
  );
  part("students").replaceChildren(...rows.map((row) => element("li", {}, row)));
}

function go(id: string | null, wanted?: string | null): void {
  const next =
    data.questions.find((q) => q.id === id) ?? data.questions.find(waitingIn) ?? data.questions[0];
  if (!next) return;
  if (next !== question) {
    fill(part("statement"), next.statement);
    fill(part("model"), next.model || "There is none.");
    edit();
  }
  question = next;
  const keys = data.students.map((student) => student.key);
  key =
    keys.find((k) => k === wanted) ?? keys.find((k) => isWaiting(next.marks[k])) ?? keys[0] ?? "";
  points.value = next.marks[key]?.points ?? "";
  comment.value = next.marks[key]?.comment ?? "";
  draw();
  part("students").children[place()]?.scrollIntoView({ block: "nearest" });
  void showAnswer(`answer/${key}/${encodeURIComponent(next.id)}`);
}

async function showAnswer(path: string): Promise<void> {
  const target = part("answer");
  target.dataset.path = path;
  target.replaceChildren(); // Nobody must mark the last student's answer for this one's.
  try {
    const { html } = (await ask(path)) as { html: string };
    if (target.dataset.path === path) fill(target, html);
  } catch {
    const again = button("Try again", () => void showAnswer(path));
    if (target.dataset.path === path) target.replaceChildren("The answer did not arrive. ", again);
  }
}

function draw(): void {
  const names = data.students.map((s, k) => (hide.checked ? `Student ${String(k + 1)}` : s.name));
  data.questions.forEach((q, k) => {
    const waiting = waitingIn(q) ? ` (${String(waitingIn(q))} to mark)` : "";
    const option = menu.children[k];
    if (option) option.textContent = (q.isExercise ? `${String(k + 1)}. ` : "") + q.title + waiting;
  });
  menu.value = question.id;
  part("students")
    .querySelectorAll("button")
    .forEach((row, k) => {
      const own = data.students[k]?.key ?? "";
      const mark = question.marks[own];
      const shown = mark?.points ? mark.points : String(mark?.automatic ?? "");
      row.replaceChildren(
        element("span", {}, names[k] ?? ""),
        isWaiting(mark) ? `${shown} •` : shown,
      );
      row.ariaCurrent = String(own === key);
      row.tabIndex = own === key ? 0 : -1;
    });
  const mark = question.marks[key];
  part("name").textContent = [names[place()], data.students[place()]?.lateness]
    .filter(Boolean)
    .join(", ");
  part("progress").textContent = `${String(place() + 1)} of ${String(names.length)}`;
  part("most").textContent = question.isExercise ? `of ${String(question.most)}` : "";
  part("doubt").textContent = mark?.doubt ?? "";
  points.placeholder = String(mark?.automatic ?? "");
  part("rubric").replaceChildren(...question.rubric.map(rubricRow));
  const state = { question: question.id, student: key, ...(hide.checked && { hide: "1" }) };
  history.replaceState(null, "", `#${new URLSearchParams(state).toString()}`);
}

function rubricRow(item: Item, k: number): HTMLElement {
  const change = item.points
    ? ` (${item.points > 0 ? "+" : "−"}${String(Math.abs(item.points))})`
    : "";
  const use = button(item.comment + change, () => {
    toggle(item);
    part("rubric").children[k]?.querySelector("button")?.focus();
  });
  use.ariaPressed = String(lines().includes(item.comment));
  return element(
    "li",
    {},
    element(
      "div",
      {},
      use,
      button("Edit", () => {
        edit(item);
      }),
    ),
  );
}

function save(): void {
  const change = {
    key,
    exercise: question.id,
    points: points.value.trim(),
    comment: comment.value,
  };
  note(change);
  outbox.add(change);
  draw();
}

function give(value: number): void {
  points.value = String(
    Number(Math.min(Math.max(value, question.least), question.most).toFixed(2)),
  );
  save();
}

function toggle(item?: Item): void {
  if (!item) return;
  const isOn = lines().includes(item.comment);
  const others = lines().filter((line) => line !== item.comment);
  comment.value = (isOn ? others : [...others, item.comment]).join("\n");
  // A deduction starts from full marks, and an award from what the answer has earned so far.
  const automatic = question.marks[key]?.automatic;
  const start = automatic ?? (item.points < 0 && question.isExercise ? question.most : 0);
  const given = parseFloat(points.value.replace(",", "."));
  if (item.points) give((isNaN(given) ? start : given) + (isOn ? -item.points : item.points));
  else save();
}

function edit(item?: Item): void {
  editing = item?.comment ?? "";
  input("item-points").value = item ? String(item.points) : "";
  input("item-comment").value = editing;
  const scope = "A change reaches every mark that has this comment. Empty it to remove it.";
  part("item-note").textContent = item ? scope : "";
  if (item) part("item-points").focus();
}

async function revise(): Promise<void> {
  const item = { points: input("item-points").value, comment: input("item-comment").value };
  try {
    if (outbox.waiting().length) throw new Error("Some marks are not saved yet. Try again.");
    await ask("rubric", { exercise: question.id, old: editing, ...item });
    await load();
    go(question.id, key);
    part("answer").focus();
  } catch (error) {
    part("item-note").textContent = messageOf(error);
  }
}

function move(step: number): void {
  go(question.id, data.students[place() + step]?.key ?? key);
}

function nextToMark(): void {
  const after = [...data.students.slice(place() + 1), ...data.students.slice(0, place())];
  const next = after.find((student) => isWaiting(question.marks[student.key]));
  if (next) go(question.id, next.key);
  else move(1);
}

function turn(step: number): void {
  const next = data.questions[data.questions.indexOf(question) + step];
  if (next) go(next.id, waitingIn(next) ? null : key);
}

const KEYS: Record<string, (() => void) | undefined> = {
  j: () => {
    move(1);
  },
  k: () => {
    move(-1);
  },
  "]": () => {
    turn(1);
  },
  "[": () => {
    turn(-1);
  },
  f: () => {
    if (question.isExercise) give(question.most);
  },
  0: () => {
    give(0);
  },
  p: () => {
    points.focus();
    points.select();
  },
  c: () => {
    comment.focus();
  },
  r: () => {
    part("item-points").focus();
  },
  n: () => {
    hide.click();
  },
  Enter: nextToMark,
};

function onKey(event: KeyboardEvent): void {
  const target = event.target as HTMLElement;
  const isBox = target.matches("input:not([type=checkbox]), textarea");
  const isDone =
    event.key === "Enter" &&
    (target === points || (target === comment && (event.ctrlKey || event.metaKey)));
  let action = /^[1-9]$/.test(event.key)
    ? () => {
        toggle(question.rubric[Number(event.key) - 1]);
      }
    : KEYS[event.key];
  if (isDone || event.key === "Escape") part("answer").focus();
  else if (isBox || event.metaKey || event.ctrlKey !== event.altKey)
    action = undefined; // Both is AltGr.
  else if (event.key === "Enter" && target.matches("button, summary, select")) action = undefined;
  if (!action) return;
  event.preventDefault();
  action();
}

try {
  const state = new URLSearchParams(location.hash.slice(1));
  hide.checked = state.has("hide");
  await load();
  go(state.get("question"), state.get("student"));
  points.oninput = comment.oninput = save;
  hide.onchange = draw;
  menu.onchange = () => {
    go(menu.value);
  };
  part("item").onsubmit = (event) => {
    event.preventDefault();
    void revise();
  };
  addEventListener("keydown", onKey);
  addEventListener("beforeunload", (event) => {
    if (outbox.waiting().length) event.preventDefault();
  });
  await outbox.send();
} catch (error) {
  part("answer").textContent = `The class did not load. ${messageOf(error)} Reload to try again.`;
}
