// Lays what was typed in a grid over its table as that now stands, cell by cell, so that neither undoes the other.
import { same, words } from "../parts/dom.js";

/** A lone column has no name until it gains a second. */
const nameOf = ([name], place) => name || (place ? "" : "result");
const rowOf = (grid, key) => grid.rows.find(([own]) => own === key);

/** `mine` began as `base`, which has since become `theirs`. Where both have changed one thing, `clashes` tell of it. */
export function merged(base, mine, theirs) {
  const clashes = [];
  const pick = (what, was, own, other) => {
    if (own === undefined || own === was) return other ?? own ?? "";
    if (other !== undefined && other !== was && other !== own) clashes.push(`${what} is now “${other}” in the file. Your “${own}” would replace that.`);
    return own;
  };

  const [inBase, inMine, inTheirs] = [base, mine, theirs].map(({ columns }) => columns.map(nameOf));
  const cells = (grid, place) => grid.rows.map((row) => row[place + 1]);
  const isKept = (grid, names, others) => (name, place) => {
    if (!inBase.includes(name) || others.includes(name)) return true;
    const isEdited = !same(cells(grid, place), cells(base, inBase.indexOf(name)));
    if (isEdited) clashes.push(`The column ${words(name)} was both changed and ${names === inMine ? "taken out in the file" : "taken out here"}, so it stays.`);
    return isEdited;
  };
  const [keepsMine, keepsTheirs] = [isKept(mine, inMine, inTheirs), isKept(theirs, inTheirs, inMine)];
  /** Each column's name, and its place in the three grids. */
  const places = [
    ...inMine.flatMap((name, at) => (keepsMine(name, at) ? [[name, inBase.indexOf(name), at, inTheirs.indexOf(name)]] : [])),
    ...inTheirs.flatMap((name, at) => (!inMine.includes(name) && keepsTheirs(name, at) ? [[name, inBase.indexOf(name), -1, at]] : [])),
  ];
  const columns = places.map(([name, ...at]) => {
    const [was, own, other] = [base, mine, theirs].map((grid, which) => grid.columns[at[which]]);
    return [places.length > 1 ? name : (own ?? other)[0], pick(`What ${words(name)} holds`, was?.[1], own?.[1], other?.[1])];
  });
  const joined = (key, ...three) => [
    key,
    ...places.map(([name, ...at]) => pick(`Row ${key}, ${words(name)},`, ...three.map((row, which) => (at[which] < 0 ? undefined : row?.[at[which] + 1])))),
  ];

  /** Each row with its key in the file. */
  const rows = mine.rows.flatMap((own, number) => {
    const key = mine.was[number] || (mine.was.includes(own[0]) ? "" : own[0]);
    const [was, other] = [rowOf(base, key), rowOf(theirs, key)];
    if (was && !other && same(own, was)) return [];
    if (was && !other) clashes.push(`Row ${key} is no longer in the file. Yours would put it back.`);
    return [[other ? key : "", joined(own[0], was, own, other)]];
  });
  let next = 0;
  for (const other of theirs.rows) {
    const [key] = other;
    const [was, at] = [rowOf(base, key), rows.findIndex(([own]) => own === key)];
    if (at >= 0) next = at + 1;
    if (at >= 0 || same(was, other)) continue;
    if (was) clashes.push(`Row ${key}, which you took out, has been changed in the file, so it is back.`);
    rows.splice(next++, 0, [key, joined(key, undefined, undefined, other)]);
  }

  const [doc, key] = [["doc", "What it is for"], ["key", "What is looked up"]].map(([part, what]) => pick(what, base[part], mine[part], theirs[part]));
  return { state: { name: mine.name, doc, key, columns, rows: rows.map(([, row]) => row), was: rows.map(([was]) => was) }, clashes };
}
