// Gives a visitor the site's books, and their later versions. A file that the visitor has changed is left as it is.
import { allStamps, changedSince, commit } from "./store.js";

/** Each file of the site, as the visitor was last given it or turned it down. */
const RECORD = ".published.json";

const change = (name, text) => ({ name, content: text === undefined ? undefined : new TextEncoder().encode(text) });

async function texts(names) {
  const others = new Map([...(await allStamps())].filter(([name]) => !names.includes(name)));
  const found = (await changedSince(others)).filter(({ name, content }) => content && names.includes(name));
  return {
    stamps: new Map(found.map(({ name, stamp }) => [name, stamp])),
    held: new Map(found.map(({ name, content }) => [name, new TextDecoder().decode(content)])),
  };
}

/** Gives the names of the files that both the site and the visitor have changed, unless that `isSettled`. */
export async function takePublished(files, isSettled = false) {
  for (;;) {
    const recorded = await texts([RECORD]);
    const given = JSON.parse(recorded.held.get(RECORD) ?? "{}");
    const names = Object.keys({ ...given, ...files }).filter((name) => given[name] !== files[name]);
    const { stamps, held } = await texts(names);
    const isOwn = (name) => held.has(name) && held.get(name) !== given[name] && held.get(name) !== files[name];
    const clashes = names.filter((name) => !isSettled && name in files && isOwn(name));
    if (clashes.length === names.length) return clashes;
    const changes = names.filter((name) => !isOwn(name)).map((name) => change(name, files[name]));
    for (const name of names) if (!clashes.includes(name)) given[name] = files[name];
    if (await commit([...changes, change(RECORD, JSON.stringify(given))], new Map([...stamps, ...recorded.stamps]))) return clashes;
  }
}

/** The site's files that the visitor lacks, or has otherwise. */
export async function differing(files) {
  const { held } = await texts(Object.keys(files));
  return Object.keys(files).filter((name) => held.get(name) !== files[name]);
}

/** It writes nothing if there is such a file. */
export const giveAgain = (name, text) => commit([change(name, text)], new Map());
