import type { loadPyodide } from "pyodide";
import { download, messageOf } from "../dom";
import { NOT_LOADED, type Reply, type Request } from "./messages";

declare const PYTHON_BYTES: number;
const MOST_PRINTED = 20_000;
const here = (path: string) => new URL(path, import.meta.url).href;
const reply = (message: Reply) => {
  postMessage(message);
};
let printed = 0;

/** Count the bytes of every download, Pyodide's own among them, for the progress bar. */
function reportDownloads(): void {
  const plainFetch = fetch;
  let bytes = 0;
  const count = (chunk: Uint8Array) => {
    bytes += chunk.length;
    reply({ kind: "loading", share: Math.min((0.9 * bytes) / PYTHON_BYTES, 0.9) });
  };
  // Pyodide only logs a failure to fetch its WebAssembly, and then waits for ever.
  const fail = () => reply({ kind: "failed", message: NOT_LOADED });
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(() => Response.error());
    if (!response.ok) fail();
    response
      .clone()
      .body?.pipeTo(new WritableStream({ write: count }))
      .catch(fail);
    return response;
  };
}

const decoder = new TextDecoder();
function write(bytes: Uint8Array, isAside: boolean): number {
  if (printed < MOST_PRINTED) {
    const text = decoder.decode(bytes, { stream: true }).slice(0, MOST_PRINTED - printed);
    printed += text.length;
    reply({
      kind: "printed",
      isAside,
      text: printed < MOST_PRINTED ? text : `${text}\n[The rest is not shown.]`,
    });
  }
  return bytes.length;
}

async function start() {
  reportDownloads();
  const archives = ["python/packages.zip", "annlab.zip"].map(async (path) =>
    (await download(here(path))).arrayBuffer(),
  );
  const runtime = (await import(here("python/pyodide.mjs"))) as { loadPyodide: typeof loadPyodide };
  const options = { indexURL: here("python/"), env: { ANNLAB_PROGRESS: "0" } };
  const [python, ...packages] = await Promise.all([runtime.loadPyodide(options), ...archives]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]") as string;
  for (const archive of packages) python.unpackArchive(archive, "zip", { extractDir });
  python.setStdout({ write: (bytes: Uint8Array) => write(bytes, false) });
  python.setStderr({ write: (bytes: Uint8Array) => write(bytes, true) });
  python.setStdin({ stdin: () => null });
  const call = python.runPython(`
import json, pkgutil, sys
import annlab, numpy.random

# Whatever was printed must have reached the page when Stop ends the worker.
sys.stdout.reconfigure(write_through=True, line_buffering=True)

def call(target, values):
    try:
        return json.dumps(pkgutil.resolve_name(target)(*json.loads(values)))
    finally:
        sys.stdout.flush()

call`) as (target: string, json: string) => string;
  const stored = new Set<string>();
  const store = async ([path, address]: [string, string]) => {
    if (stored.has(path)) return;
    const bytes = new Uint8Array(await (await download(address)).arrayBuffer());
    const disk = python.FS as { writeFile: (name: string, content: Uint8Array) => void };
    disk.writeFile(path, bytes);
    stored.add(path);
  };
  return { call, store };
}

const ready = start();
onmessage = async ({ data }: MessageEvent<Request>) => {
  try {
    const { call, store } = await ready;
    await Promise.all(Object.entries(data.files ?? {}).map(store));
    printed = 0;
    reply({ kind: "started" });
    reply({ kind: "result", json: call(data.target, JSON.stringify(data.values)) });
  } catch (error) {
    reply({ kind: "failed", message: messageOf(error) });
  }
};
