/** Marks on their way to marks.csv. Each stays in the browser until the server has written it. */

export interface Change {
  key: string;
  exercise: string;
  points: string;
  comment: string;
}

const PREFIX = `annlab-marking-1 ${location.pathname} `;
const RETRY_MS = 1500;

/** The server has answered, and its message says why it will not do this. */
export class Refusal extends Error {}

export async function ask(path: string, body?: object): Promise<unknown> {
  const posting = { method: "POST", headers: { "Content-Type": "application/json" } };
  const response = await fetch(path, {
    signal: AbortSignal.timeout(20_000),
    ...(body && { ...posting, body: JSON.stringify(body) }),
  });
  if (response.status === 409)
    throw new Refusal(((await response.json()) as Record<string, string>).error);
  if (!response.ok) throw new Error(`The server gave status ${String(response.status)}.`);
  return response.json();
}

export class Outbox {
  private isSending = false;
  private timer = 0;

  constructor(private report: (message: string, trouble?: Change) => void) {}

  /** Each change has an entry of its own, so that two tabs do not overwrite each other's. */
  private entries(): [string, string][] {
    return Object.entries<string>({ ...localStorage }).filter(([name]) => name.startsWith(PREFIX));
  }

  waiting(): Change[] {
    return this.entries().map(([, text]) => JSON.parse(text) as Change);
  }

  add(change: Change): void {
    localStorage.setItem(`${PREFIX}${change.exercise} ${change.key}`, JSON.stringify(change));
    this.report("Saving…");
    void this.send();
  }

  async send(): Promise<void> {
    if (this.isSending) return;
    this.isSending = true;
    clearTimeout(this.timer);
    const failed = new Map<string, [string, Change]>();
    for (let entry; (entry = this.entries().find(([, text]) => !failed.has(text)));) {
      const [name, text] = entry;
      const change = JSON.parse(text) as Change;
      try {
        await ask("mark", change);
        if (localStorage.getItem(name) === text) localStorage.removeItem(name);
      } catch (error) {
        const away = "Run annlab mark again. This browser keeps your marks until then.";
        failed.set(text, [error instanceof Refusal ? error.message : away, change]);
      }
    }
    this.isSending = false;
    const troubles = this.entries().map(([, text]) => failed.get(text));
    const [first] = troubles;
    if (first) {
      this.report(`${String(troubles.length)} not saved. ${first[0]}`, first[1]);
      this.timer = window.setTimeout(() => void this.send(), RETRY_MS);
    } else this.report("All saved");
  }
}
