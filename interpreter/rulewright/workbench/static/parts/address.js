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
}
