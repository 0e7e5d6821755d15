/** The button that keeps the whole book in this browser. Nothing is fetched until it is pressed. */
import { button, element, setBusy } from "../dom";

function outcome(worker: ServiceWorker | null): Promise<boolean> {
  return new Promise((resolve) => {
    if (!worker) resolve(true);
    worker?.addEventListener("statechange", () => {
      if (["activated", "redundant"].includes(worker.state)) resolve(worker.state === "activated");
    });
  });
}

export async function offerOffline(): Promise<void> {
  const contents = document.querySelector(".bd-docs-nav");
  if (!contents || !("serviceWorker" in navigator)) return;
  const script = new URL("../keeper.js", import.meta.url);
  const scope = new URL(".", script).href;
  const message = element("p", { role: "status" });
  const editions = async () =>
    (await caches.keys()).filter((name) => name.startsWith(`annlab ${scope} `));

  /** Only what is in the cache counts: a browser can empty it, and leave the worker. */
  async function isKept(): Promise<boolean> {
    const registration = await navigator.serviceWorker.getRegistration(scope);
    if (registration?.scope !== scope || !registration.active) return false;
    const found = (await editions()).map((cacheName) =>
      caches.match(new URL("contents.json", import.meta.url), { cacheName }),
    );
    return (await Promise.all(found)).some(Boolean);
  }
  let kept = await isKept().catch(() => false);

  async function keep(): Promise<void> {
    message.textContent = "Fetching the whole book…";
    // With its old address, a worker that was just removed would return without fetching anything.
    const registration = await navigator.serviceWorker
      .register(`${script.href}?${Date.now()}`)
      .catch(() => undefined);
    const isActive = registration && (await outcome(registration.installing));
    kept = Boolean(isActive) && (await isKept());
    message.textContent = kept
      ? "The book now works offline."
      : "The book was not kept. Check your connection and your free space, and try again.";
  }

  async function forget(): Promise<void> {
    await (await navigator.serviceWorker.getRegistration(scope))?.unregister();
    for (const name of await editions()) await caches.delete(name);
    kept = false;
    message.textContent = "The copy is gone. Your progress is kept.";
  }

  const label = () => (kept ? "Remove offline copy" : "Keep for offline use");
  const toggle = button(label(), () => {
    setBusy(toggle, true);
    void (kept ? forget() : keep()).finally(() => {
      setBusy(toggle, false);
      toggle.textContent = label();
    });
  });
  contents.append(element("div", { className: "ann-offline" }, toggle, message));
}
