/** The playground's settings. This is their one owner: the form and Python are both told by it. */
import { noteInHistory } from "../place";
import type { Layout, Store } from "./form";

/** Where the settings last from one visit to the next. */
export interface Keeper {
  /** Return the kept settings, and call back with any that come later. */
  open: (onArrival: (text: string) => void) => string | undefined;
  keep: (text: string) => void;
}

export class State implements Store {
  /** Whether the form shows the second network of a race. */
  second = false;
  private given = new Map<string, string>();

  constructor(
    private readonly layout: Layout,
    private readonly onChange: () => void,
  ) {}

  read(text: string): void {
    this.given = new Map([["v", "1"], ...new URLSearchParams(text)]);
    this.second = false;
  }

  toString(): string {
    const pairs = [...this.given].map((pair) => pair.map(encodeURIComponent).join("="));
    return pairs.join("&").replaceAll("%2C", ",");
  }

  get(name: string): string {
    return (
      this.given.get(this.keyOf(name)) ?? this.given.get(name) ?? this.layout.schema[name].default
    );
  }

  set(name: string, value: string): void {
    // B follows A only until A is edited.
    const isRace = this.get("race") === "yes";
    if (isRace && this.layout.own.includes(name) && !this.given.has(`b.${name}`)) {
      this.given.set(`b.${name}`, this.get(name));
    }
    this.correct({ [this.keyOf(name)]: value });
    if (name === "race") this.second = value === "yes";
    // With the validation points hidden, half of a reader's own would seem to vanish.
    if (name === "points" && value) this.correct({ show: "both" });
    this.onChange();
  }

  /** Null stands for the default. */
  correct(changes: Record<string, string | null>): void {
    for (const [key, value] of Object.entries(changes)) {
      const isDefault = key in this.layout.schema && value === this.layout.schema[key].default;
      if (key === "v") this.given.set(key, "1");
      else if (value === null || isDefault) this.given.delete(key);
      else this.given.set(key, value);
    }
  }

  private keyOf(name: string): string {
    return this.second && this.layout.own.includes(name) ? `b.${name}` : name;
  }
}

export function inAddress(): Keeper {
  let kept = "";
  const asState = (hash: string) => (hash.includes("=") ? hash.slice(1) : undefined);
  const keep = (text: string) => {
    kept = text;
    noteInHistory({ hasPlayground: true }, text ? `#${text}` : undefined);
  };
  const open = (onArrival: (text: string) => void) => {
    addEventListener("hashchange", () => {
      const isOld = (history.state as { hasPlayground?: boolean } | null)?.hasPlayground;
      // A heading's anchor has done its work by now, and gives way to the settings again.
      const text = asState(location.hash) ?? (isOld ? "" : kept);
      const isNew = text !== kept;
      keep(text);
      if (isNew) onArrival(text);
    });
    keep(asState(location.hash) ?? "");
    return kept || undefined;
  };
  return { open, keep };
}

/** A notebook has no address, so the settings are kept by those that its cell starts from. */
export function inStorage(start: string): Keeper {
  const key = `annlab-playground/1/${start}`;
  const attempt = <T>(action: () => T) => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };
  return {
    open: () => attempt(() => localStorage.getItem(key)) ?? undefined,
    keep: (text) => attempt(() => localStorage.setItem(key, text)),
  };
}
