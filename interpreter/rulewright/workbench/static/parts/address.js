// The address holds what a view shows, so that it can be bookmarked.

/** `pairs` are `[name, value]`; those with no value are left out. */
export function addressOf(path, pairs) {
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString();
  return query ? `${path}?${query}` : path;
}

export function go(address) {
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/** Records the state of the view that is showing, which its tab then leads back to. */
export function note(pairs) {
  history.replaceState(null, "", addressOf(location.pathname, pairs));
  document.querySelector("nav a[aria-current]").search = location.search;
}
