/** Call `target`, written "module:function", with arguments and a result that JSON can carry. */
export interface Request {
  target: string;
  values: unknown[];
  /** Files that the call will open: the address of each, by its path. */
  files?: Record<string, string>;
}

export type Reply =
  | { kind: "loading"; share: number }
  | { kind: "started" }
  | { kind: "printed"; text: string; isAside: boolean }
  | { kind: "result"; json: string }
  | { kind: "failed"; message: string };

export const NOT_LOADED = "It could not be loaded. Check your connection.";
