// Browses the book as it stands, with "Change this" on each table, constant and step.
import { button, fill, h, menu, prose, textBox } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { Latest } from "../parts/server.js";

const SECTIONS = ["rules", "tables", "constants", "maneuvers", "roster", "modifiers", "conditions", "sheets", "ladders", "dice"];

export class Entries {
  #list = h("ul.entries");
  #search = textBox({ type: "search", "aria-label": "Search the book", placeholder: "Search the book", oninput: () => this.#drawList() });
  #section = menu({ "aria-label": "Section", onchange: () => this.#drawList() }, [["", "everything"], ...SECTIONS]);
  #index = h("div.stack", h("div.row.search", this.#search, this.#section), this.#list);
  #detail = h("div.stack", { hidden: true });
  #entries = [];
  #open = null;
  element = h("div", this.#index, this.#detail);

  /** `change` is given the path of a part. */
  constructor(change, signal) {
    this.change = change;
    this.latest = new Latest(signal);
  }

  /** `draft` is the file and the text that `outline` came from. */
  show(outline, draft) {
    this.draft = draft;
    this.#entries = SECTIONS.flatMap((section) => outline.entries.filter((entry) => entry.section === section));
    this.#drawList();
    if (this.#open) this.#describe(this.#open);
  }

  #drawList() {
    const sought = this.#search.value.trim().toLowerCase().replaceAll("_", " ");
    const nameOf = ({ name }) => name.toLowerCase().replaceAll("_", " ");
    const rank = (entry) => [nameOf(entry) === sought, nameOf(entry).includes(sought), entry.doc.toLowerCase().includes(sought)].indexOf(true);
    const found = this.#entries.filter((entry) => rank(entry) >= 0 && [entry.section, ""].includes(this.#section.value));
    const item = (entry) => {
      const label = [h("code", entry.name), h("span.tag", entry.section), h("span.hint", prose(entry.doc))];
      return h("li", button(label, () => this.#describe(entry, true)));
    };
    fill(this.#list, found.sort((one, other) => rank(one) - rank(other)).map(item), !found.length && h("li.hint", "Nothing matches."));
  }

  #close() {
    this.latest.stop();
    [this.#open, this.#detail.hidden, this.#index.hidden] = [null, true, false];
    this.#search.focus();
  }

  async #describe({ section, name }, takesFocus) {
    this.#open = { section, name };
    const body = await this.latest.ask("entry", { ...this.draft, section, name }).then((entry) => entry && this.#body(entry), errorBox);
    if (!body) return;
    const back = button("← All entries", () => this.#close(), "quiet");
    fill(this.#detail, h("div.row", back, h("h3", h("code", name)), h("span.tag", section)), body);
    [this.#detail.hidden, this.#index.hidden] = [false, true];
    if (takesFocus) back.focus();
  }

  #changer(path, label = "Change this") {
    return button(label, () => this.change(path), "small", { "aria-label": `${label}: ${path.slice(1).join(" ")}` });
  }

  #body(entry) {
    const { section, name, doc, tags, history, rows, uses, ...parts } = entry;
    const shapers = [...new Set(history.map(({ book }) => book))];
    const first = ["details", "steps", "result"];
    const headings = Object.keys(parts).sort((one, other) => first.includes(other) - first.includes(one));
    return [
      doc && h("p.doc", prose(doc)),
      rows ? this.#table(entry) : headings.map((heading) => this.#part(entry, heading)),
      uses && this.#uses(uses),
      h("p.hint", `From ${shapers.join(", then ")}.`),
    ];
  }

  #uses(uses) {
    const names = (users) => [...new Set(users.map(({ name }) => name))].join(", ");
    const row = ({ field, set_by: setters, read_by: readers }) =>
      h("tr", h("th", { scope: "row" }, field.split(".")[1]), h("td", names(setters), h("small.hint", `Read by ${names(readers) || "nothing"}.`)));
    const rows = uses.filter((one) => one.set_by.length).map(row);
    return rows.length > 0 && h("table.parts", h("caption", "set by"), h("tbody", rows));
  }

  #table({ name, rows, columns }) {
    const headings = ["key", ...(columns?.map((column) => column.name) ?? ["value"])];
    const row = ({ key, cells }) =>
      h("tr", h("th", { scope: "row" }, key), cells.map((cell) => h("td", cell)), h("td.end", this.#changer(["tables", name, "rows", key])));
    const head = h("tr", headings.map((heading) => h("th", { scope: "col" }, heading)), h("td.end", this.#changer(["tables", name], "Change all")));
    return h("div.scroll", h("table.parts", h("thead", head), h("tbody", rows.map(row))));
  }

  #part({ section, name, ...parts }, heading) {
    const pathOf = (item) =>
      ({
        steps: [section, name, "steps", item.name],
        result: [section, name, "result"],
        details: section === "constants" && [section, name],
        fields: section === "roster" && item.name !== "sheet" && [section, name, item.name],
      })[heading];
    const row = (item) =>
      h(
        "tr",
        h("th", { scope: "row" }, item.name),
        h("td", h("code", item.text || item.type), item.previous.map((text) => h("small.hint", `previous is ${text}`)), item.doc && h("small.hint", prose(item.doc))),
        h("td.end", pathOf(item) && this.#changer(pathOf(item))),
      );
    return h("table.parts", heading !== "details" && h("caption", heading), h("tbody", parts[heading].map(row)));
  }
}
