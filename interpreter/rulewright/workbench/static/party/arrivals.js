// Brings in characters or foes from files or pasted rows: who was read, what was left out and why, and then Add.
import { asLeft, button, counted, debounced, dialog, field, fill, h, menu, refill, segments, sentence, textBox, words, working } from "../parts/dom.js";
import { errorBox, placeErrors } from "../parts/errors.js";
import { dropZone, filePicker, readFiles } from "../parts/file-picker.js";
import { keptForm } from "../parts/kept-form.js";
import { matching } from "../parts/search.js";
import { Latest } from "../parts/server.js";
import { columnMenus } from "./columns.js";
import { changeAt, whereOf } from "./forms.js";

const BY_HEADINGS = "headings";
const MOST_SHOWN = 200;
const MOST_AS_MEMBERS = 12;
const LONGEST_UNFOLDED = 160;
const OPTIONS = {
  direction: [
    "Each character is",
    [
      ["", "Guess"],
      ["upright", "a row"],
      ["sideways", "a column"],
    ],
  ],
  decimal: [
    "Decimal sign",
    [
      ["", "Guess"],
      [".", "1.5"],
      [",", "1,5"],
    ],
  ],
  separator: [
    "Between cells",
    [
      ["", "Guess"],
      [",", "comma"],
      [";", "semicolon"],
      ["\t", "tab"],
      ["|", "bar"],
    ],
  ],
};

function leftOutOf(phrases) {
  const text = `Left out: ${phrases.join("; ")}`;
  if (text.length <= LONGEST_UNFOLDED) return phrases.length > 0 && h("p.left-out", text);
  const heads = phrases.map((phrase) => words(phrase.split(":")[0])).join(", ");
  return h(
    "details.left-out",
    h("summary", `Left out: ${heads}`),
    phrases.map((phrase) => h("p", phrase)),
  );
}

/** Gives `{message, books, undo}`, or null. `asMembers` can be true only where the `home` is a party. */
export function openImport(home, options, signal) {
  return new Promise((resolve) => new Importing(home, options, resolve, signal));
}

class Importing {
  #preview = h("div.stack");
  #people = h("div.stack");
  #foot = h("footer");
  #trouble = h("div");
  #how = { columns: {} };
  #files = [];
  #unticked = new Set();
  #sought = "";
  #opened = new Set();

  constructor(home, { files, asMembers, sheets }, resolve, signal) {
    const closed = new AbortController();
    Object.assign(this, {
      home,
      isForParty: asMembers,
      sheets,
      resolve,
      latest: new Latest(closed.signal),
      kept: keptForm(`import ${home.party ?? home.books}`),
    });
    const takeText = () => this.#take(paste.value.trim() ? [new File([paste.value], "pasted rows")] : []);
    const takeSoon = debounced(takeText, 400, closed.signal);
    const oninput = () => (this.kept.keep(paste.value || null), fill(this.#foot), takeSoon());
    const paste = h(
      "textarea",
      { name: "rows", rows: 3, wrap: "off", spellcheck: "false", placeholder: "Name, and a heading for each field", oninput },
      this.kept.value,
    );
    this.names = h("span.hint", "or drop them here: a spreadsheet, JSON stat blocks, or another party.");
    const pick = h(
      "div.row",
      filePicker("Choose files", (some) => this.#take(some), { multiple: true }),
      this.names,
    );
    this.body = h("div.stack.record-dialog", pick, field("Or paste rows, with their headings", paste), this.#preview, this.#foot);
    this.box = dropZone(dialog("Import", signal, this.body), (some) => this.#take(some));
    this.box.classList.add("roomy");
    this.box.addEventListener("close", () => (closed.abort(), resolve(null)));
    if (files.length) this.#take(files);
    else if (paste.value) takeText();
  }

  async #take(files) {
    try {
      this.#files = await readFiles(files);
    } catch (error) {
      return (fill(this.#foot), fill(this.#preview, errorBox(error)));
    }
    this.#unticked.clear();
    if (files.length) this.names.textContent = files.map(({ name }) => name).join(", ");
    return this.#read();
  }

  async #read() {
    fill(this.#foot, this.#files.length > 0 && working("Reading…"));
    if (!this.#files.length) return (this.latest.stop(), fill(this.#preview));
    try {
      const read = await this.latest.ask("preview-import", { where: whereOf(this.home), files: this.#files, how: this.#how });
      if (read) this.#draw(read);
    } catch (error) {
      fill(this.#foot);
      refill(this.#preview, errorBox(error), this.#options());
    }
  }

  #choose(key, value) {
    this.#how[key] = value;
    this.#read();
  }

  #fold(title, count, isOpen, ...children) {
    return h("details.fold", { ...asLeft(this.#opened, title), ...(isOpen && { open: true }) }, h("summary", title, h("span.count", count)), children);
  }

  #draw(read) {
    const names = (some) => JSON.stringify(some?.arrivals.map(({ name }) => name));
    if (names(read) !== names(this.read)) this.#unticked.clear();
    // A bestiary is seldom meant as a party.
    this.asMembers = read.is_party || (this.chosen ?? (this.isForParty && read.arrivals.length <= MOST_AS_MEMBERS));
    this.read = read;
    const told = (one) => h("li", h("span.place", one.place), sentence(one.text), one.hint && ` — ${one.hint}`);
    const [errors, guesses] = [true, false].map((isError) => read.told.filter((one) => one.is_error === isError));
    const maps = [...read.maps.map((name) => [name, `Through the map ${name}`]), [BY_HEADINGS, "By its headings"]];
    const unknown = read.columns.filter((column) => !column.read_as).length;
    refill(
      this.#preview,
      read.maps.length > 0 &&
        field("Read", menu({ name: "map", onchange: ({ target }) => this.#choose("map", target.value) }, maps, read.map)),
      errors.length > 0 && h("div.error", { role: "alert" }, h("ul", errors.map(told))),
      this.#people,
      read.columns.length > 0 &&
        this.#fold(
          "Columns",
          unknown ? `${unknown} not known` : "all known",
          unknown > 0,
          columnMenus(read.columns, this.sheets, this.#how.columns, (all) => this.#choose("columns", all)),
        ),
      guesses.length > 0 && this.#fold("Guesses and notes", guesses.length, guesses.length < 6, h("ul.guesses", guesses.map(told))),
      !read.is_party && this.#options(),
    );
    this.#drawPeople();
  }

  #options() {
    const one = ([key, [title, options]]) =>
      field(title, menu({ name: key, onchange: ({ target }) => this.#choose(key, target.value) }, options, this.#how[key]));
    const prefix = textBox({ name: "prefix", value: this.#how.prefix, oninput: () => (this.#how.prefix = prefix.value) });
    return this.#fold(
      "How it is read",
      "",
      false,
      h(
        "div.record-fields",
        Object.entries(OPTIONS).map(one),
        field("Prefix", prefix, "For the names of roster entries, to keep a set apart."),
      ),
    );
  }

  #drawPeople() {
    const all = this.read.arrivals.map((one, at) => ({ ...one, at }));
    const found = () => matching(all, this.#sought, ({ name }) => [name]);
    const tick = (at, isOn) => this.#unticked[isOn ? "delete" : "add"](at);
    const row = ({ name, sheet, values, left_out: leftOut, at }) => {
      const box = h("input", {
        type: "checkbox",
        checked: !this.#unticked.has(at),
        onchange: () => (tick(at, box.checked), this.#drawFoot()),
      });
      const title = h("label.check", box, h("span", h("strong", name), " ", sheet !== "fighter" && h("span.tag", words(sheet))));
      return h("li", title, h("p.hint", values.map((pair) => pair.join(" ")).join(" · ")), leftOutOf(leftOut));
    };
    const list = h("ul.arrivals", { tabindex: 0, "aria-label": "Who was read" });
    const draw = () => {
      const more = found().length - MOST_SHOWN;
      fill(list, found().slice(0, MOST_SHOWN).map(row), more > 0 && h("li.hint", `And ${more} more, which a search will find.`));
      this.#drawFoot();
    };
    const tickAll = (isOn) => () => (found().forEach(({ at }) => tick(at, isOn)), draw());
    const oninput = ({ target }) => ((this.#sought = target.value), draw());
    const search = textBox({
      type: "search",
      value: this.#sought,
      "aria-label": "Find a name",
      placeholder: `Find among ${all.length}`,
      oninput,
    });
    const tools = h(
      "div.row.arrival-tools",
      search,
      button("Tick all", tickAll(true), "quiet"),
      button("Tick none", tickAll(false), "quiet"),
    );
    if (all.length <= MOST_AS_MEMBERS) this.#sought = "";
    fill(this.#people, all.length > MOST_AS_MEMBERS && tools, all.length > 0 && list);
    draw();
  }

  #drawFoot() {
    const picked = this.read.arrivals.map((_, at) => at).filter((at) => !this.#unticked.has(at));
    const choose = (key) => (this.asMembers = this.chosen = key === "members");
    const canChoose = this.home.party && !this.read.is_party && this.read.arrivals.some(({ sheet }) => sheet === "fighter");
    const target =
      canChoose &&
      segments(
        "Add them as",
        [
          ["members", "To the party"],
          ["roster", "To foes and gear"],
        ],
        this.asMembers ? "members" : "roster",
        choose,
      );
    const add = button(`Add ${picked.length}`, () => this.#add(picked), "primary", { disabled: !picked.length });
    fill(
      this.#foot,
      fill(this.#trouble),
      this.read.arrivals.length > 0 &&
        h("div.row", add, target, h("span.hint", !this.read.is_party && "What is left out is kept in their notes.")),
    );
  }

  async #add(picked) {
    if (this.body.ariaBusy) return;
    this.body.ariaBusy = "true";
    fill(this.#trouble, working("Adding…"));
    try {
      const added = await changeAt(this.home, "import", { files: this.#files, how: this.#how, picked, as_members: this.asMembers });
      const [members, entries] = [added.members.length, added.entries.length];
      const parts = [
        members && `${counted(members, "character")} to the party`,
        entries && `${counted(entries, "entry", "entries")} to ${added.file}`,
      ];
      this.kept.clear();
      this.resolve({ ...added, message: `Added ${parts.filter(Boolean).join(", and ")}.` });
      this.box.close();
    } catch (error) {
      fill(this.#trouble, placeErrors(this.body, error));
    }
    this.body.ariaBusy = null;
  }
}
