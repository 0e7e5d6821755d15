/** The service worker that keeps the book for use with no network. The build puts BOOK above it. */
declare const BOOK: { edition: string; files: string[] };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil: (work: Promise<unknown>) => void;
  respondWith: (response: Promise<Response>) => void;
}

const worker = self as unknown as {
  registration: { scope: string };
  clients: { claim: () => Promise<void> };
  skipWaiting: () => Promise<void>;
  addEventListener: (kind: string, listener: (event: WorkerEvent) => void) => void;
};
const prefix = `annlab ${worker.registration.scope} `;
const edition = prefix + BOOK.edition;

/** All or nothing: an edition that fails to arrive leaves the last one in place. */
async function keep(): Promise<void> {
  const cache = await caches.open(edition);
  await cache.addAll(BOOK.files.map((path) => new Request(path, { cache: "no-cache" })));
  await worker.skipWaiting();
}

async function dropOlderEditions(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== edition) await caches.delete(name);
  }
  await worker.clients.claim();
}

const PATIENCE = 3000;
let downUntil = 0;

async function keptCopy(request: Request): Promise<Response | undefined> {
  const address = request.url.replace(/[?#].*/, "").replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName: edition });
  // A copy has no address of its own, which some hosts' redirects would have changed.
  return kept && new Response(kept.body, kept);
}

/** The network comes first, so a reader who is online always sees the newest edition. */
async function answer(request: Request): Promise<Response> {
  const kept = await keptCopy(request);
  if (!kept) return fetch(request);
  if (Date.now() < downUntil) return kept; // A page's files should not each wait in turn.
  const silence = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const fresh = await Promise.race([fetch(request).catch(() => undefined), silence]);
  if (fresh && fresh.status < 400) return fresh;
  if (!fresh) downUntil = Date.now() + 10 * PATIENCE;
  return kept;
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderEditions()));
worker.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));

export {};
