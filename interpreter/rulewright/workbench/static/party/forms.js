// The dialogs in which a member of a party, or an entry of a roster, is made or changed.
//
// A `home` says what books a form is for: `{party: file}`, `{books: [...]}`, or `{file, editor}` for the text in the editor.
import { button, dialog, fill, form, h, menu, newId, prose, textBox, words, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { keptForm } from "../parts/kept-form.js";
import { call, Refusal } from "../parts/server.js";
import { refreshFolder } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { label, watched } from "./controls.js";
import { rosterOptions } from "./gear.js";
import { blank } from "./places.js";
import { RecordForm } from "./record-form.js";

/** As the server has them. */
const [CALLED, START] = ["its name", "from"];

export const whereOf = ({ party, books, file, editor }) => (editor ? { file, text: editor.text } : party ? { party } : { books });

/** Does a job that may change a roster, and takes in its result: the editor's new text, or a new book among the `books`. */
export async function changeAt(home, job, parameters) {
  const where = whereOf(home);
  const result = await call(job, { where, ...parameters });
  if (result.errors) return result;
  if (home.editor && home.editor.text !== where.text) throw new Refusal({ message: "the file has changed meanwhile; try again" });
  if (home.editor) home.editor.text = result.text;
  else {
    home.books = result.books;
    await refreshFolder();
  }
  return result;
}

/**
 * Makes an entry of this `sheet`, perhaps with a `start`; or changes the `entry` that is named.
 * Gives `{name, books, undo}`, or null if nothing was saved. `books` has gained one if the GM had none to hold it.
 */
export function editEntry(home, { sheet = "fighter", entry = null, start = "" }, signal) {
  const title = entry ? label(entry) : `New ${words(sheet)} for the roster`;
  const save = ({ name, was, record }, about, anyway) =>
    changeAt(home, "save-entry", { sheet: about.sheet ?? sheet, entry, name, was, record, anyway });
  return edit(
    {
      home,
      title,
      key: `entry ${entry ?? `new ${sheet} ${start}`}`,
      sheet,
      entry,
      first: { name: "", was: blank(), record: blank(start) },
      save,
    },
    signal,
  );
}

/** `member` is `{name, record}`, or null for a new one. Gives `{name, undo}`, or null. */
export function editMember(party, member, isState, signal) {
  const old = member?.name ?? null;
  const title = isState ? `How ${old} is doing` : (old ?? "New character");
  const first = { name: old ?? "", was: member?.record ?? blank(), record: structuredClone(member?.record ?? blank()) };
  const save = ({ name, was, record }, _, anyway) =>
    call("save-member", { file: party, old, name, was, record, is_state: isState, anyway });
  return edit(
    { home: { party }, title, key: `${isState ? "state" : "member"} ${old ?? ""}`, sheet: "fighter", isMember: true, isNew: !member, isState, first, save },
    signal,
  );
}

function edit(task, outer) {
  const [body, closed] = [h("div.record-dialog", working("Reading the book…")), new AbortController()];
  const box = dialog(task.title, outer, body);
  // The second click of two, on a form that has just closed over this one, is not meant for it.
  box.addEventListener(
    "click",
    (event) => event.detail > 1 && event.target.closest("footer") && (event.preventDefault(), event.stopPropagation()),
    true,
  );
  // Nor does it take the focus from a field that the first has found at fault.
  box.addEventListener("mousedown", (event) => event.detail > 1 && event.target.closest("footer") && event.preventDefault());
  box.classList.add(task.isState ? "state" : "roomy");
  return new Promise((resolve) => {
    box.addEventListener("close", () => (closed.abort(), resolve(null)));
    const finish = (result) => (resolve(result), box.close());
    const editing = new Editing(task, finish, closed.signal);
    box.addEventListener(
      "close",
      () => editing.kept.value && toast("That is not saved. What you typed will be there when you open the form again."),
    );
    editing.open(body).catch((error) => fill(body, errorBox(error)));
  });
}

class Editing {
  #buttons = h("div.row");
  #isSaving = false;

  constructor(task, finish, signal) {
    Object.assign(this, task, { finish, signal });
    this.kept = keptForm(`${this.key} of ${this.home.party ?? this.home.file ?? this.home.books}`);
  }

  #describe() {
    return call("sheets", { where: whereOf(this.home), entry: this.entry ?? null });
  }

  async open(body) {
    const about = (this.about = await this.#describe());
    if (about.record) this.first = { name: this.entry, was: about.record, record: structuredClone(about.record) };
    const ticked = this.isNew ? about.sheets[this.sheet].for_members : [];
    for (const name of ticked) (this.first.record.values[name] = "true"), this.first.record.typed.push(name);
    const resumed = this.kept.value;
    const state = (this.state = resumed ?? structuredClone(this.first));
    const asking = () => ({ where: whereOf(this.home), entry: this.entry ?? null, was: this.isState ? state.was : null });
    const parts = { sheets: about.sheets, sheet: about.sheet ?? this.sheet, record: state.record, asking, isState: this.isState };
    this.form = new RecordForm({ ...parts, makeEntry: (sheet) => this.#makeEntry(sheet), onchange: () => this.#keep() }, this.signal);
    await this.form.tryOut();
    if (this.signal.aborted) return;
    const notice = resumed && h("p.notice", "This is as you left it, and is not saved yet.");
    const foot = h("footer", this.form.trouble, this.#buttons);
    fill(
      body,
      form("stack", () => this.#save(false), notice, !this.isState && this.#head(), this.form.search, this.form.element, foot),
    );
    this.form.draw();
    this.form.showErrors();
    this.#drawButtons();
    // On a touch screen the keys would cover the sheet, so they come up only for a name that is still to be given.
    if (!state.name || !matchMedia("(pointer: coarse)").matches) body.querySelector("input:not([hidden]), select")?.focus();
  }

  #keep() {
    const plain = ({ name, record }) => JSON.stringify([name, record.start, record.values]);
    const isSame = plain(this.state) === plain(this.first);
    if (!this.signal.aborted) this.kept.keep(isSame ? null : this.state);
  }

  #head() {
    const { form, state, about } = this;
    const labelled = (text, control, path, ...more) => {
      control.id = newId();
      return watched(h("div.field", h("label", { for: control.id }, text), control, more), form, path);
    };
    const name = textBox({
      name: CALLED,
      value: state.name,
      autocapitalize: "words",
      oninput: () => ((state.name = name.value), form.changed()),
    });
    const layout = form.top.layout;
    const others = { roster: layout.roster.filter((one) => one.name !== this.entry) };
    const isOdd = state.record.start && !others.roster.some((one) => one.name === state.record.start);
    const doc = h("small.hint");
    const tell = () => fill(doc, prose(layout.roster.find((one) => one.name === state.record.start)?.doc ?? ""));
    const onchange = ({ target }) => ((state.record.start = target.value), tell(), form.putAside.clear(), form.changed());
    const starts = menu(
      { name: START, onchange },
      [["", "A blank sheet"], ...(isOdd ? [state.record.start] : []), ...rosterOptions(others)],
      state.record.start,
    );
    const oninput = () => form.top.set("doc", notes.value.trim() ? notes.value : undefined);
    const notes = h(
      "textarea",
      { name: "doc", rows: Math.min(5, (form.top.own("doc") ?? "").split("\n").length), oninput },
      form.top.own("doc"),
    );
    tell();
    return h(
      "div.record-head",
      !this.entry && labelled("Name", name, CALLED),
      about.is_own !== false && labelled("Start from", starts, START, doc),
      labelled("Notes", notes, "doc"),
    );
  }

  #drawButtons(isClash) {
    const cancel = () => (this.kept.clear(), this.finish(null));
    const file = this.about.file ?? "a new book of your own";
    const place = this.about.is_own === false ? `Your changes go in ${file}.` : `It goes in ${file}.`;
    fill(
      this.#buttons,
      h("button.primary", this.home.editor ? "Put in the file" : "Save"),
      isClash && button("Save mine anyway", () => this.#save(true)),
      button("Cancel", cancel),
      h("span.hint", this.isMember ? "Grey values are the book's. Type over one to change it." : place),
    );
  }

  async #makeEntry(sheet) {
    const made = await editEntry(this.home, { sheet }, this.signal);
    if (made) this.form.sheets = (await this.#describe()).sheets;
    return made?.name ?? null;
  }

  async #save(anyway) {
    if (this.#isSaving) return;
    this.#isSaving = true;
    // What is typed while the answer is on its way would be in neither the file nor the form.
    const [root, focused] = [this.form.root, document.activeElement];
    root.inert = true;
    const result = await this.save(this.state, this.about, anyway).catch((error) => ({ error }));
    [this.#isSaving, root.inert] = [false, false];
    if (!result.error && !result.errors) return (this.kept.clear(), this.finish(result));
    focused.focus();
    if (result.error) return fill(this.form.trouble, errorBox(result.error));
    this.#drawButtons(result.is_clash);
    return this.form.refuse(result.errors);
  }
}
