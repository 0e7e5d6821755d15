/** Python for the page: one worker, started on first use, which takes calls in turn. */
import { NOT_LOADED, type Reply, type Request } from "./messages";

export class Stopped extends Error {}

interface Listeners {
  loading?: (share: number) => void;
  started?: () => void;
  printed?: (text: string, isAside: boolean) => void;
}

interface Call extends Listeners {
  request: Request;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

let worker: Worker | undefined;
let isRunning = false;
const queue: Call[] = [];
const PATIENCE = 90_000;
let watchdog: number | undefined;

/** While Python loads, silence means that a download has stalled, or has brought the wrong file. */
function expectNews(expected: boolean): void {
  clearTimeout(watchdog);
  if (expected) watchdog = window.setTimeout(() => abandon(new Error(NOT_LOADED)), PATIENCE);
}

function abandon(error: Error): void {
  expectNews(false);
  worker?.terminate();
  worker = undefined;
  for (const call of queue.splice(0)) call.reject(error);
}

function receive(reply: Reply): void {
  const call = queue.at(0);
  if (reply.kind !== "loading") isRunning = reply.kind === "started" || reply.kind === "printed";
  expectNews(reply.kind === "loading" && call !== undefined && !isRunning);
  if (reply.kind === "loading") call?.loading?.(reply.share);
  else if (reply.kind === "started") call?.started?.();
  else if (reply.kind === "printed") call?.printed?.(reply.text, reply.isAside);
  else if (reply.kind === "failed") abandon(new Error(reply.message));
  else {
    queue.shift()?.resolve(JSON.parse(reply.json));
    sendNext();
  }
}

function sendNext(): void {
  if (queue.length === 0) return;
  if (!worker) {
    worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onmessage = (event: MessageEvent<Reply>) => {
      receive(event.data);
    };
    worker.onerror = () => {
      abandon(new Error(NOT_LOADED));
    };
  }
  isRunning = false;
  expectNews(true);
  worker.postMessage(queue[0].request);
}

export function callPython(
  target: string,
  values: unknown[],
  listeners: Listeners = {},
  files: Request["files"] = {},
) {
  return new Promise<unknown>((resolve, reject) => {
    if (queue.push({ request: { target, values, files }, resolve, reject, ...listeners }) === 1)
      sendNext();
  });
}

/** Ending the worker is the one way to stop a loop that works on every static host. */
export function stopPython(): void {
  abandon(new Stopped("Your code is as you left it."));
}
