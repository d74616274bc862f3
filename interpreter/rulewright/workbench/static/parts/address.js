// The address holds what a view shows, so that it can be bookmarked.

/** A static host has only the one page, so there the address goes in its fragment: `#/roll?book=…`. */
export const IS_SITE = document.documentElement.hasAttribute("data-site");

/** `pairs` are `[name, value]`; those with no value are left out. */
export function addressOf(path, pairs = []) {
  const query = new URLSearchParams([...pairs].filter(([, value]) => value)).toString();
  return `${IS_SITE ? "#" : ""}${path}${query && "?"}${query}`;
}

/** The view that is showing, and its state. */
export function here() {
  const [, path, query] = (IS_SITE ? location.hash.slice(1) : location.pathname + location.search).match(/^([^?]*)(.*)$/s);
  return { path, params: new URLSearchParams(query) };
}

export function go(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Records the state of the view that is showing, which its tab then leads back to. */
export function note(pairs) {
  const address = addressOf(here().path, pairs);
  history.replaceState(history.state, "", address);
  document.querySelector("a[data-view][aria-current]").href = address;
  dispatchEvent(new Event("noted"));
}

/** A whole address whose `value` is in the fragment, which a browser sends to no host. */
export const sealedAddress = (path, name, value) => new URL(`${addressOf(path)}${IS_SITE ? "?" : "#"}${name}=${value}`, location.href).href;

export const sealed = (name) => (IS_SITE ? here().params : new URLSearchParams(location.hash.slice(1))).get(name);

const NAMING = ["file", "book", "encounter", "party", "then"];

/** The files and books that the address names. */
export const namedHere = () => NAMING.flatMap((key) => here().params.getAll(key));

/** With each file or book as `change` gives it. If that is null for any, it is the address of the view's start. */
export function amended(path, params, change) {
  const pairs = [...params].map(([key, value]) => [key, NAMING.includes(key) ? change(value) : value]);
  return addressOf(path, pairs.some(([, value]) => value === null) ? [] : pairs);
}

/** Mends the addresses that the tabs lead back to. */
export function amendTabs(change) {
  for (const link of document.querySelectorAll("a[data-view]")) {
    link.href = amended(link.dataset.view, new URLSearchParams(link.getAttribute("href").split("?")[1]), change);
  }
}
