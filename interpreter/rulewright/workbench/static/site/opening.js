// Starts Python in the browser, and shows how far that has come.
import { button, fill, h } from "../parts/dom.js";
import { Pool } from "./pool.js";
import { takePublished } from "./published.js";
import { isLasting } from "./store.js";

const KEPT_HERE = "Everything runs in this browser. Your files are kept in it, and nowhere else: download them under House rules to be safe.";
const NOT_KEPT = "This browser lets the page keep nothing, so your files will be gone when you leave. Download them under House rules first.";

const banner = (...children) => document.querySelector("#offline").insertAdjacentElement("afterend", h("div.banner", { role: "alert" }, children));

/** Gives the pool once it can answer. `call` is for what the visitor then decides. */
export async function openSite(call) {
  const panel = document.querySelector("#opening");
  const [bar, status] = [h("progress", { "aria-label": "Loading" }), h("p", { role: "status" }, "Fetching Python…")];
  fill(panel, h("h1", "Opening the workbench"), bar, status, h("p.hint", isLasting ? KEPT_HERE : NOT_KEPT));
  let manifest;
  try {
    manifest = await (await fetch("site.json", { cache: "no-cache" })).json();
    const pool = new Pool(manifest);
    const onLoading = (bytes) => {
      if (bytes < manifest.size * 0.99) return (bar.value = bytes / manifest.size);
      bar.removeAttribute("value");
      return (status.textContent = "Starting Python…");
    };
    const [clashes] = await Promise.all([takePublished(manifest.files), pool.addWorker(onLoading)]);
    if (clashes.length) offerPublished(clashes, manifest.files, call);
    if (!isLasting) banner(NOT_KEPT);
    return pool;
  } catch (error) {
    const host = manifest && new URL(manifest.pyodide.address, location.href).host;
    const advice =
      !manifest || error.isDownload
        ? `A download failed. Check your connection, and that nothing blocks ${host ?? location.host}.`
        : "Python would not start. It needs a browser from 2025 or later, with WebAssembly switched on.";
    const again = h("div.row", button("Try again", () => location.reload(), "primary"));
    fill(panel, h("h1", "The workbench could not be opened"), h("p", { role: "alert" }, advice), h("pre.hint", error.message.slice(-400)), again);
    return new Promise(() => {});
  }
}

function offerPublished(names, files, call) {
  const settle = (choice) => async () => {
    notice.inert = true;
    try {
      for (const file of choice === "site" ? names : []) await call("save-copy", { file, text: (await call("read", { file })).text });
      await takePublished(files, choice);
      notice.remove();
    } catch (error) {
      notice.inert = false;
      notice.append(h("span", error.message));
    }
  };
  const said = `This site has another version of ${new Intl.ListFormat("en").format(names)} than yours, which you have changed.`;
  const notice = banner(h("span", said), button("Take the site's, and keep mine as a copy", settle("site")), button("Keep mine", settle("mine")));
}
