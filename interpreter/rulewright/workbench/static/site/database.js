// IndexedDB, as promises.

export const resultOf = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** Sites in different folders of one host share its storage, so the folder's `path` is part of the name. */
export function openDatabase(purpose, path, ...tables) {
  const request = indexedDB.open(`rulewright ${purpose} ${path}`);
  request.onupgradeneeded = () => tables.forEach((table) => request.result.createObjectStore(table));
  return resultOf(request);
}

/** Gives what `work` does, once all of it is on the disk. If that throws, none of it is. */
export async function inTransaction(database, mode, work) {
  const names = [...database.objectStoreNames];
  const transaction = database.transaction(names, mode, { durability: "strict" });
  const ended = new Promise((resolve, reject) => Object.assign(transaction, { oncomplete: resolve, onabort: () => reject(transaction.error) }));
  const working = work(Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)])));
  working.catch(() => transaction.error || transaction.abort());
  return (await Promise.all([working, ended]))[0];
}

export async function entriesOf(table) {
  const [keys, values] = await Promise.all([table.getAllKeys(), table.getAll()].map(resultOf));
  return new Map(keys.map((key, index) => [key, values[index]]));
}
