// Starts Python in the browser, and shows how far that has come.
import { button, fill, h } from "../parts/dom.js";
import { followPublished } from "./offers.js";
import { Pool } from "./pool.js";
import { isLasting } from "./store.js";

const KEPT_HERE = "Everything runs in this browser. Your files are kept in it, and nowhere else: download them under House rules to be safe.";
const NOT_KEPT = "This browser lets the page keep nothing, so your files will be gone when you leave. Download them under House rules first.";

/** Gives the pool once it can answer. */
export async function openSite() {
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
    const [clash] = await Promise.all([followPublished(manifest.files), pool.addWorker(onLoading)]);
    document.querySelector("#offline").after(...[clash, !isLasting && h("p.banner", { role: "alert" }, NOT_KEPT)].filter(Boolean));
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
