// Gives a visitor the site's books, and their later versions. A file that the visitor has changed is left as it is.
import { allStamps, changedSince, commit } from "./store.js";

/** Each file of the site, as the visitor was last given it or turned it down. */
const RECORD = ".published.json";

const encoded = (text) => new TextEncoder().encode(text);

async function texts(names) {
  const stamps = await allStamps();
  const others = new Map([...stamps].filter(([name]) => !names.includes(name)));
  const found = (await changedSince(others)).filter(({ name, content }) => content && names.includes(name));
  return {
    stamps: new Map(found.map(({ name, stamp }) => [name, stamp])),
    held: new Map(found.map(({ name, content }) => [name, new TextDecoder().decode(content)])),
  };
}

/**
 * Gives the names of the files that both the site and the visitor have changed. `choice` settles those:
 * "mine" keeps the visitor's, and "site" takes the site's.
 */
export async function takePublished(files, choice = null) {
  for (;;) {
    const recorded = await texts([RECORD]);
    const given = JSON.parse(recorded.held.get(RECORD) ?? "{}");
    const names = [...new Set([...Object.keys(given), ...Object.keys(files)])].filter((name) => given[name] !== files[name]);
    const { stamps, held } = await texts(names);
    const [changes, clashes] = [[], []];
    for (const name of names) {
      const isOwn = held.has(name) && held.get(name) !== given[name] && held.get(name) !== files[name];
      if (isOwn && name in files && !choice) {
        clashes.push(name);
        continue;
      }
      if (!isOwn || (choice === "site" && name in files)) changes.push({ name, content: name in files ? encoded(files[name]) : undefined });
      given[name] = files[name];
    }
    if (clashes.length === names.length) return clashes;
    changes.push({ name: RECORD, content: encoded(JSON.stringify(given)) });
    if (await commit(changes, new Map([...stamps, ...recorded.stamps]))) return clashes;
  }
}
