// The dialog in which a table is made or changed. It writes into the editor, as one edit.
import { addressOf, go } from "../parts/address.js";
import { button, counted, debounced, dialog, field, fill, form, h, same, sentence, textBox, working } from "../parts/dom.js";
import { clearErrors, errorBox, markField } from "../parts/errors.js";
import { dropZone, filePicker, readFiles } from "../parts/file-picker.js";
import { keptForm } from "../parts/kept-form.js";
import { call, Latest, Refusal } from "../parts/server.js";
import { merged } from "./grid-merge.js";
import { Grid } from "./grid.js";

const SHEETS = ".csv,.tsv,.txt,.md,.xlsx,.ods";
const MERGED = "This table has been changed in the file since you began. The grid now has those changes as well as yours.";

/** `home` is `{file, editor, sound}`. With no `name` the table is new, and `files` may fill it. Gives `{name}`, or null. */
export function editTable(home, name, outer, files) {
  const [body, closed] = [h("div", working("Reading the book…")), new AbortController()];
  const box = dialog(name ? `Change the table ${name}` : "New table", outer, body);
  box.classList.add("table-dialog");
  return new Promise((resolve) => {
    let written = null;
    box.addEventListener("close", () => {
      closed.abort();
      // So that Ctrl+Z goes to the editor.
      if (written?.line) home.editor.select([written.line, 1]);
      else if (written) home.editor.view.focus();
      resolve(written);
    });
    const finish = (result) => ((written = result), box.close());
    new TableForm(home, name, finish, closed.signal).open(body, files).catch((error) => fill(body, errorBox(error)));
  });
}

class TableForm {
  #notes = h("div.stack", { role: "status" });
  #trouble = h("div", { "data-field": "rows" });
  #body;
  #hasTried = false;
  #isWriting = false;
  /** The editor's text when the table was last read from it. */
  #text;
  /** Changes in the file that the grid would still undo. */
  #clashes = [];
  /** The last of them that has stopped a write. One that shows just before a click has not been read. */
  #stoppedFor;

  constructor(home, name, finish, signal) {
    Object.assign(this, { home, name, finish, signal, latest: new Latest(signal), kept: keptForm(`table ${name ?? ""} of ${home.file}`) });
    this.checkSoon = debounced(() => this.#check(), 500, signal);
  }

  async open(body, files) {
    if (!(await this.#read())) return undefined;
    this.#body = dropZone(body, (dropped) => this.#bringIn(dropped));
    const resumed = this.kept.value;
    this.#clashes = resumed?.clashes ?? [];
    this.#draw(resumed?.state ?? structuredClone(this.first));
    if (resumed && !this.#catchUp(resumed.base)) {
      this.#tell(["This is as you left it, and is not in the file yet.", ...this.#clashes], this.first, "Start again");
    }
    return files ? this.#bringIn(files) : resumed && this.#check();
  }

  /** False if the table is another file's, which then opens. */
  async #read() {
    const { file, editor, sound } = this.home;
    const { text } = editor;
    const about = await call("table", { file, text: this.name ? text : sound, name: this.name }, { signal: this.signal });
    if (about.elsewhere) return (go(addressOf("/edit", Object.entries(about.elsewhere))), false);
    [this.about, this.#text, this.first] = [about, text, { ...about.grid, was: about.grid.rows.map(([key]) => key) }];
    return true;
  }

  /** Takes in what has been done to the table since it was as `base` has it. False if nothing has. */
  #catchUp(base) {
    if (same(base, this.first)) return false;
    const { state, clashes } = merged(base, this.state, this.first);
    this.#clashes.push(...clashes);
    this.#draw(state)();
    this.#tell([MERGED, ...this.#clashes], this.first, "Start again");
    return true;
  }

  /** Gives what is to be called when the state has changed. */
  #draw(state) {
    this.state = state;
    const undo = h("span");
    const onchange = (earlier) => {
      fill(undo, earlier && button("Undo", () => this.#draw(earlier)(), "quiet"));
      if (same(state, this.first)) this.#clashes = [];
      this.kept.keep(same(state, this.first) ? null : { state, base: this.first, clashes: this.#clashes });
      this.latest.stop();
      this.checkSoon();
    };
    const onpaste = (text) => this.grid.isBlank && text.trim().includes("\n") && (this.#bringIn([new File([text], "")]), true);
    const refuse = (message) => fill(this.#trouble, errorBox({ message }));
    this.grid = new Grid(state, this.about, { onchange, onpaste, refuse });
    const box = (name) => textBox({ name, value: state[name], oninput: ({ target }) => ((state[name] = target.value), onchange()) });
    const head = h("div.table-head", !this.name && field("Name", box("name")), field("What it is for", box("doc")));
    const sheet = filePicker("Open a spreadsheet", (files) => this.#bringIn(files), { accept: SHEETS, style: "small" });
    const help = "Or drop one here, or paste cells. A row can be 7, 1-3, 16+, under 0, or else.";
    const cancel = button("Cancel", () => (this.kept.clear(), this.finish(null)));
    const foot = h("footer", this.#trouble, h("div.row", h("button.primary", "Put in the file"), cancel, undo));
    fill(this.#body, form("stack", () => this.#write(), head, h("div.row", sheet, h("span.hint", help)), this.#notes, this.grid.element, foot));
    this.#body.querySelector(state.name ? '[name="cell.0.0"]' : "input").focus();
    return onchange;
  }

  #tell(notes, earlier, label) {
    const back = button(label, () => (this.#draw(structuredClone(earlier))(), fill(this.#notes)), "small");
    fill(this.#notes, h("div.cells-notes", h("ul", notes.map((note) => h("li", note))), back));
  }

  async #bringIn(files) {
    try {
      const [{ name, content }] = await readFiles(files.slice(0, 1));
      const { file, sound } = this.home;
      const { grid, notes } = await call("read-sheet", { file, sound, name: name || "what was pasted", content }, { signal: this.signal });
      const [old, { fixed }] = [this.state, this.about];
      const isAsWide = grid.columns.length === old.columns.length;
      if (fixed && !isAsWide && (grid.columns.length < fixed || !old.columns[0][0])) {
        throw new Refusal({ message: `that has ${grid.columns.length} columns beside its keys, but this table has ${old.columns.length}` });
      }
      // The book reads its tables by these names, so the same headings in another order are put back in the book's.
      const at = old.columns.map(([own]) => grid.columns.findIndex(([other]) => other === own));
      const rows = isAsWide && !at.includes(-1) ? grid.rows.map((row) => [row[0], ...at.map((place) => row[place + 1])]) : grid.rows;
      const columns = this.name && isAsWide ? structuredClone(old.columns) : [...old.columns.slice(0, fixed), ...grid.columns.slice(fixed)];
      const head = { name: old.name || (name && grid.name), doc: old.doc || grid.doc, key: this.name ? old.key : grid.key };
      this.#draw({ ...head, columns, rows, was: rows.map(() => "") })();
      this.#tell([`Read ${counted(rows.length, "row")}.`, ...notes.map((note) => `${sentence(note)}.`)], old, "Take it back");
    } catch (error) {
      fill(this.#trouble, errorBox(error));
    }
  }

  /** Gives the new text and what goes with it, or else shows why not. */
  async #check() {
    const { file, editor, sound } = this.home;
    const { text } = editor;
    try {
      if (this.name && text !== this.#text) {
        const base = this.first;
        if (!(await this.#read()) || this.#catchUp(base)) return null;
      }
      const found = await this.latest.ask("write-table", { file, text, sound, is_new: !this.name, ...this.state });
      if (!found) return null;
      clearErrors(this.#body);
      fill(this.#trouble);
      this.grid.showGuesses(found.key, found.types);
      // Until the GM says that it is done, what is still empty is no mistake.
      const isDue = (name) => this.#hasTried || this.#body.querySelector(`[name="${name}"]`)?.value.trim();
      for (const [name, message] of Object.entries(found.errors)) if (isDue(name)) markField(this.#body, name, message);
      return text === editor.text ? found : this.#check();
    } catch (error) {
      fill(this.#trouble, errorBox(error));
      return null;
    }
  }

  async #write() {
    if (this.#isWriting) return;
    this.checkSoon.cancel();
    [this.#isWriting, this.#hasTried] = [true, true];
    const found = await this.#check();
    this.#isWriting = false;
    if (this.#clashes.length && this.#stoppedFor !== (this.#stoppedFor = this.#clashes.at(-1))) {
      return this.#notes.firstChild?.append(h("strong", "To go ahead, press Put in the file again."));
    }
    if (found?.text === undefined) return this.#body.querySelector("[aria-invalid=true]")?.focus();
    this.home.editor.text = found.text;
    this.kept.clear();
    return this.finish(found);
  }
}
