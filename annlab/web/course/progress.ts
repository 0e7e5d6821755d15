/** A reader's answers, kept in this browser. Each has its own key, so tabs cannot undo each other. */

export interface Entry {
  answer: string;
  /** The last answer that passed, if any has. */
  passed?: string;
}

const FORMAT = "annlab-progress";
const VERSION = 1;
const PREFIX = `${FORMAT}/${String(VERSION)}/`;
const LARGEST_FILE = 2_000_000;
export const CHANGED = "annlab-progress-changed";

function isEntry(value: unknown): value is Entry {
  const { answer, passed } = (value ?? {}) as Record<string, unknown>;
  return typeof answer === "string" && (passed === undefined || typeof passed === "string");
}

export function recall(id: string): Entry | undefined {
  try {
    const entry: unknown = JSON.parse(localStorage.getItem(PREFIX + id) ?? "null");
    return isEntry(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

/** Return false if the browser would not keep it. */
export function remember(id: string, change: Partial<Entry>): boolean {
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify({ answer: "", ...recall(id), ...change }));
  } catch {
    return false;
  }
  dispatchEvent(new Event(CHANGED));
  return true;
}

export function isDone(id: string): boolean {
  return recall(id)?.passed !== undefined;
}

/** Call back when another tab, or an import, changes this answer. */
export function follow(id: string, callback: (entry: Entry) => void): void {
  addEventListener("storage", (event) => {
    const entry = recall(id);
    if (event.key === PREFIX + id && entry) callback(entry);
  });
}

export function exportProgress(): string {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const pairs = ids.map((key) => key.slice(PREFIX.length)).map((id) => [id, recall(id)] as const);
  return JSON.stringify(
    { format: FORMAT, version: VERSION, answers: Object.fromEntries(pairs) },
    null,
    1,
  );
}

async function readAnswers(file: File): Promise<[string, Entry][]> {
  const foreign = new Error("That is not a progress file. Choose one made by Export progress.");
  if (file.size > LARGEST_FILE)
    throw new Error("That file is over 2 MB, so it is not a progress file.");
  const content = (await new Response(file).json().catch(() => null)) as Record<
    string,
    unknown
  > | null;
  if (content?.format !== FORMAT || typeof content.version !== "number") throw foreign;
  if (content.version > VERSION)
    throw new Error("That file is from a newer edition of the book. Open it there.");
  if (typeof content.answers !== "object" || !content.answers) throw foreign;
  const answers: [string, unknown][] = Object.entries(content.answers);
  if (!answers.every((pair): pair is [string, Entry] => isEntry(pair[1]))) throw foreign;
  return answers;
}

/** Merge a file into this browser's progress. An answer here is replaced only by consent. */
export async function importProgress(file: File, consent: (clashes: number) => boolean) {
  const answers = await readAnswers(file);
  const clashes = answers.filter(
    ([id, entry]) => (recall(id)?.answer ?? entry.answer) !== entry.answer,
  );
  const replace = clashes.length === 0 || consent(clashes.length);
  for (const [id, entry] of answers) {
    if (!remember(id, replace ? entry : { ...entry, ...recall(id) })) {
      throw new Error("This browser will not store any more. Allow site data, then import again.");
    }
    dispatchEvent(new StorageEvent("storage", { key: PREFIX + id }));
  }
  const kept = replace ? 0 : clashes.length;
  return { taken: answers.length - kept, kept };
}
