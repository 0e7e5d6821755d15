// This is written into each page, so that it runs even if no script can be fetched.
addEventListener(
  "error",
  ({ target }) => {
    if (!(target instanceof HTMLScriptElement) || document.querySelector(".ann-banner")) return;
    const banner = Object.assign(document.createElement("p"), {
      className: "ann-notice ann-banner",
      role: "alert",
    });
    const retry = Object.assign(document.createElement("button"), {
      className: "ann-button",
      onclick: () => location.reload(),
    });
    retry.append("Try again");
    banner.append("Part of this page could not be loaded. Check your connection. ", retry);
    (document.querySelector("body") ?? document.documentElement).append(banner);
  },
  true,
);
