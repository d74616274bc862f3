// Shows the view that the address names. A view is a module whose `show(main, params, signal)` lasts until the signal.
import { h } from "./parts/dom.js";
import { errorBox } from "./parts/errors.js";
import { addressOf, go, here } from "./parts/address.js";
import { call } from "./parts/server.js";
import { shelf, watchFolder } from "./parts/shelf.js";
import { kept } from "./parts/storage.js";
import { watchUnsaved } from "./parts/unsaved-notice.js";

const VIEWS = {
  "/roll": () => import("./roll/view.js"),
  "/edit": () => import("./edit/view.js"),
  "/party": () => import("./party/view.js"),
  "/fight": () => import("./fight/view.js"),
  "/simulate": () => import("./fight/simulate.js"),
  "/handbook": () => import("./handbook/view.js"),
};
const main = document.querySelector("main");
const links = [...document.querySelectorAll("a[data-view]")];
let shown = new AbortController();

async function show() {
  shown.abort();
  const { signal } = (shown = new AbortController());
  if (!Object.hasOwn(VIEWS, here().path)) history.replaceState(null, "", addressOf("/roll", here().params));
  const { path, params } = here();
  for (const link of links) {
    link.ariaCurrent = link.dataset.view === path ? "page" : null;
    if (link.ariaCurrent) {
      link.href = addressOf(path, params);
      document.title = `${link.textContent} · Rulewright`;
    }
  }
  const view = await VIEWS[path]().catch((error) => call("listing", {}).then(() => Promise.reject(error), () => null));
  if (signal.aborted) return;
  // A browser never asks again for a module that it once failed to get.
  if (!view) return main.replaceChildren(), shelf.addEventListener("back", () => location.reload(), { signal });
  const focused = main.contains(document.activeElement) && document.activeElement.name;
  main.replaceChildren();
  try {
    const showing = view.show(main, params, signal);
    if (focused) main.querySelector(`[name="${CSS.escape(focused)}"]`)?.focus();
    await showing;
  } catch (error) {
    if (!signal.aborted) main.append(h("div.page", errorBox(error)));
    for (const news of ["back", "change"]) shelf.addEventListener(news, show, { signal });
  }
}

function followTheme() {
  const menu = document.querySelector("#theme");
  const apply = () => (document.documentElement.style.colorScheme = menu.value);
  menu.value = kept.get("theme") ?? "";
  menu.addEventListener("change", () => kept.set("theme", apply()));
  apply();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='/'], a[href^='#/']");
  if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.href);
});
document.querySelector(".skip").addEventListener("click", (event) => {
  event.preventDefault();
  main.focus();
});
for (const link of links) link.href = addressOf(link.dataset.view);
followTheme();
await watchFolder();
shelf.books = shelf.listing.start;
watchUnsaved();
addEventListener("popstate", show);
show();
