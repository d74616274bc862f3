// Ties drafts to this page: to its storage, its coming and going, and a warning when the browser will not keep them.
import { h } from "./dom.js";
import { Drafts } from "./drafts.js";
import { kept, keptInTab } from "./storage.js";

const WARNING = "This browser's storage is full or switched off, so what you have typed may not outlast this tab. Save it before you leave.";
const warning = h("p.banner.unkept", { role: "alert" }, WARNING);
const all = [];
const areKept = () => all.every((drafts) => drafts.areKept);

/** Call `resume()` on what it gives. `onchange` also hears of changes that other tabs make. */
export function draftsOf(kind, onchange = () => {}) {
  const drafts = new Drafts(kind, kept, keptInTab, (dropped) => {
    if (areKept()) warning.remove();
    else if (!warning.isConnected) document.querySelector("main").before(warning);
    onchange(dropped);
  });
  all.push(drafts);
  addEventListener("storage", ({ key }) => (key ?? drafts.start).startsWith(drafts.start) && (drafts.renew(), onchange()));
  addEventListener("pagehide", () => drafts.renew(true));
  addEventListener("pageshow", () => drafts.renew());
  document.addEventListener("resume", () => drafts.renew());
  return drafts;
}

addEventListener("beforeunload", (event) => areKept() || event.preventDefault());
