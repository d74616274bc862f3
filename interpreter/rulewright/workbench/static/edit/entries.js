// Browses and searches the book as it stands, and opens the forms that add to it.
import { button, debounced, fill, h, menu, prose, textBox } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { dropZone } from "../parts/file-picker.js";
import { Latest } from "../parts/server.js";
import { entryBody } from "./entry.js";

const SECTIONS = ["rules", "tables", "constants", "maneuvers", "roster", "modifiers", "conditions", "sheets", "ladders", "dice"];

/** The sections that have a form. Each is given the desk's `home`, and a name unless the entry is new; it gives `{name}`, or null. */
const FORMS = {
  tables: async (home, name, signal, { files }) => (await import("./table-form.js")).editTable(home, name, signal, files),
  roster: async (home, entry, signal, { sheet }) => (await import("../party/forms.js")).editEntry(home, { entry, sheet }, signal),
};

export class Entries {
  #list = h("ul.entries");
  #count = h("p.hint", { role: "status" });
  #search = textBox({ type: "search", "aria-label": "Search the book", placeholder: "Search the book", oninput: () => this.findSoon() });
  #section = menu({ "aria-label": "Section", onchange: () => this.#drawList() }, [["", "everything"], ...SECTIONS]);
  #adders = h("div.row");
  #index = h("div.stack", h("div.row.search", this.#search, this.#section), this.#adders, this.#count, this.#list);
  #detail = h("div.stack", { hidden: true });
  #entries = [];
  /** Null while nothing is sought. */
  #found = null;
  #open = null;
  /** An entry that a form has just written, to open once the text has been checked. */
  #written = null;
  #isInForm = false;
  element = dropZone(h("div", this.#index, this.#detail), (files) => this.#edit("tables", null, { files }));

  /** `desk.change` is given the path of a part, and `desk.chart` a formula. `desk.home` is `{file, editor, sound}`. */
  constructor(desk, signal) {
    Object.assign(this, { desk, signal, latest: new Latest(signal), searches: new Latest(signal) });
    this.findSoon = debounced(() => this.#find(), 150, signal);
    this.#drawAdders([]);
    fill(this.#count, "The book is listed here once the text has been checked, and has no errors.");
  }

  /** `draft` is the file and the text that `outline` came from. */
  show(outline, draft) {
    this.draft = draft;
    this.#entries = SECTIONS.flatMap((section) => outline.entries.filter((entry) => entry.section === section));
    this.#drawAdders(outline.roster_sheets);
    this.#find();
    const shown = this.#written ?? this.#open;
    this.#written = null;
    if (!shown) return;
    if (this.#entries.some(({ section, name }) => section === shown.section && name === shown.name)) this.#describe(shown);
    else this.#close();
  }

  #drawAdders(sheets) {
    if (this.#adders.dataset.sheets === sheets.join()) return;
    this.#adders.dataset.sheets = sheets.join();
    const adder = (label, section, options) => button(label, () => this.#edit(section, null, options), "small");
    const entries = sheets.map((sheet) => adder(`New ${sheet.replaceAll("_", " ")}`, "roster", { sheet }));
    fill(this.#adders, adder("New table", "tables", {}), entries);
  }

  async #edit(section, name, options = {}) {
    if (this.#isInForm) return;
    this.#isInForm = true;
    const { text } = this.desk.editor;
    const made = await FORMS[section](this.desk.home, name, this.signal, options).finally(() => (this.#isInForm = false));
    if (made && text !== this.desk.editor.text) this.#written = { section, name: made.name };
  }

  async #find() {
    const sought = this.#search.value.trim();
    this.searches.stop();
    try {
      const found = sought && this.draft ? await this.searches.ask("search", { ...this.draft, sought }) : undefined;
      if (found === null) return;
      this.#found = found ?? null;
      this.#drawList();
    } catch (error) {
      fill(this.#list, h("li", errorBox(error)));
    }
  }

  #drawList() {
    const docs = new Map(this.#entries.map(({ section, name, doc }) => [`${section} ${name}`, doc]));
    const shown = (this.#found ?? this.#entries).filter(({ section }) => [section, ""].includes(this.#section.value));
    const why = ({ where, text }) => h("span.hint.match", h("span.where", where), " ", text.map((piece, at) => (at % 2 ? h("mark", piece) : piece)));
    const item = (entry) => {
      const { section, name, matches = [], more } = entry;
      const doc = !matches.length && h("span.hint", prose(docs.get(`${section} ${name}`) ?? ""));
      const about = [doc, matches.map(why), more > 0 && h("span.hint", `and ${more} more`)];
      return h("li", button([h("code", name), h("span.tag", section), about], () => this.#describe(entry, true)));
    };
    fill(this.#list, shown.map(item));
    fill(this.#count, shown.length ? this.#found && `${shown.length} found` : "Nothing matches.");
  }

  #close() {
    this.latest.stop();
    [this.#open, this.#detail.hidden, this.#index.hidden] = [null, true, false];
  }

  async #describe({ section, name, rows }, takesFocus) {
    this.#open = { section, name, rows };
    const actions = {
      change: (path) => this.desk.change(path),
      chart: (formula) => this.desk.chart(formula),
      open: (other) => this.#describe(other, true),
      marked: rows ?? [],
    };
    const body = await this.latest.ask("entry", { ...this.draft, section, name }).then((entry) => entry && entryBody(entry, actions), errorBox);
    if (!body) return;
    const back = button("← All entries", () => (this.#close(), this.#search.focus()), "quiet");
    const label = { "aria-label": `Change this: all of ${name}` };
    const whole = FORMS[section] && button("Change this", () => this.#edit(section, name), "small.whole", label);
    fill(this.#detail, h("div.row", back, h("h3", h("code", name)), h("span.tag", section), whole), body);
    [this.#detail.hidden, this.#index.hidden] = [false, true];
    if (takesFocus) back.focus();
  }
}
