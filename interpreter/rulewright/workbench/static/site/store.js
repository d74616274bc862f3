// The visitor's files, which all of their tabs share. A file's stamp is the time that it was written, and never repeats.
import { entriesOf, inTransaction, openDatabase, resultOf } from "./database.js";

export const SITE_PATH = new URL(".", location.href).pathname;

/** Null where the browser keeps nothing. The files then last as long as the page. */
const database = await Promise.resolve()
  .then(() => openDatabase("files", SITE_PATH, "stamps", "contents"))
  .catch(() => null);
export const isLasting = Boolean(database);

const memory = { stamps: new Map(), contents: new Map() };

/** `work` is given all the stamps, and the functions that get and set a file. */
function using(mode, work) {
  if (!database) {
    const set = (table, name, value) => (value ? memory[table].set(name, value) : memory[table].delete(name));
    return work(new Map(memory.stamps), (name) => memory.contents.get(name), set);
  }
  return inTransaction(database, mode, async (tables) => {
    const set = (table, name, value) => (value ? tables[table].put(value, name) : tables[table].delete(name));
    return work(await entriesOf(tables.stamps), (name) => resultOf(tables.contents.get(name)), set);
  });
}

export const allStamps = () => using("readonly", async (stamps) => stamps);

/** Those whose stamps are not the `known` ones, as `{name, stamp, content}`. One that has gone has only its name. */
export const changedSince = (known) =>
  using("readonly", (stamps, get) => {
    const names = [...new Set([...stamps.keys(), ...known.keys()])].filter((name) => stamps.get(name) !== known.get(name));
    return Promise.all(names.map(async (name) => ({ name, stamp: stamps.get(name), content: await get(name) })));
  });

/**
 * Writes all the `changes`, each a `{name, content}`, or none. It gives their stamp, or null if any of those files
 * is no longer as `known` has it. A change with no content deletes.
 */
export const commit = (changes, known) =>
  using("readwrite", async (stamps, get, set) => {
    if (changes.some(({ name }) => stamps.get(name) !== known.get(name))) return null;
    const stamp = [...stamps.values()].reduce((latest, one) => Math.max(latest, one + 1), Date.now());
    for (const { name, content } of changes) {
      set("stamps", name, content && stamp);
      set("contents", name, content);
    }
    return stamp;
  });
