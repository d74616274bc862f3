// What the browser keeps. It may be switched off or full, so `set` tells whether it worked.

/** JSON by key, in the storage that `open` gives. Even asking for that may throw. */
export const storeIn = (open) => ({
  get(key) {
    try {
      return JSON.parse(open().getItem(key));
    } catch {
      return null;
    }
  },
  /** Null removes it. */
  set(key, value) {
    try {
      if (value === null) open().removeItem(key);
      else open().setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
  /** Each `[key, value]` whose key starts so. */
  under(start) {
    try {
      const keys = Object.keys(open()).filter((key) => key.startsWith(start));
      return keys.map((key) => [key, this.get(key)]).filter(([, value]) => value !== null);
    } catch {
      return [];
    }
  },
});

/** Between visits, and for all tabs. */
export const kept = storeIn(() => localStorage);

/** Across a reload, for this tab alone. A duplicated tab starts with a copy. */
export const keptInTab = storeIn(() => sessionStorage);
