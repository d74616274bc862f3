// One entry of the book as it stands, with "Change this" on each of its rows and formulas.
import { button, h, prose } from "../parts/dom.js";

const FIRST = ["details", "steps", "result"];

const changer = (path, { change }) => button("Change this", () => change(path), "small", { "aria-label": `Change this: ${path.slice(1).join(" ")}` });

/** `actions` are `change(path)`, `chart(formula)` and `open(entry)`, and the keys of the rows that are `marked`. */
export function entryBody(entry, actions) {
  const { doc, history, rows, uses, changeable } = entry;
  const shapers = [...new Set(history.map(({ book }) => book))];
  const headings = Object.keys(changeable).sort((one, other) => FIRST.includes(other) - FIRST.includes(one));
  return [
    doc && h("p.doc", prose(doc)),
    rows ? [users(entry, actions), table(entry, actions)] : headings.map((heading) => part(entry, heading, actions)),
    uses && setters(uses),
    h("p.hint", `From ${shapers.join(", then ")}.`),
  ];
}

function users({ used_by: names, look_up: formula }, { chart }) {
  if (names.length) return h("p.hint", `Looked up by ${names.join(", ")}.`);
  const told = h("span", "Nothing uses this table yet, so it changes no roll. A formula can look it up as ", h("code", formula), ".");
  return h("p.banner", { role: "status" }, told, button("See its odds", () => chart(formula), "small"));
}

function setters(uses) {
  const names = (some) => [...new Set(some.map(({ name }) => name))].join(", ");
  const row = ({ field, set_by: writers, read_by: readers }) =>
    h("tr", h("th", { scope: "row" }, field.split(".")[1]), h("td", names(writers), h("small.hint", `Read by ${names(readers) || "nothing"}.`)));
  const rows = uses.filter((one) => one.set_by.length).map(row);
  return rows.length > 0 && h("table.parts", h("caption", "set by"), h("tbody", rows));
}

function table({ name, rows, columns }, actions) {
  const headings = ["key", ...(columns?.map((column) => column.name) ?? ["value"])];
  const row = ({ key, cells }) =>
    h(
      "tr",
      { class: actions.marked.includes(key) && "marked" },
      h("th", { scope: "row" }, key),
      cells.map((cell) => h("td", cell)),
      h("td.end", changer(["tables", name, "rows", key], actions)),
    );
  const head = h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)), h("td"));
  return h("div.scroll", h("table.parts", h("thead", head), h("tbody", rows.map(row))));
}

function part(entry, heading, actions) {
  const action = ({ name }) => {
    const path = entry.changeable[heading][name];
    if (heading !== "modifiers") return path && changer(path, actions);
    return button("Open", () => actions.open({ section: heading, name }), "small", { "aria-label": `Open ${name}` });
  };
  const row = (item) => {
    const notes = [...item.previous.map((text) => `previous is ${text}`), item.doc && prose(item.doc)].filter(Boolean);
    const written = h("td", h("code", item.text || item.type), notes.map((note) => h("small.hint", note)));
    return h("tr", h("th", { scope: "row" }, item.name), written, h("td.end", action(item)));
  };
  return h("table.parts", heading !== "details" && h("caption", heading), h("tbody", entry[heading].map(row)));
}
