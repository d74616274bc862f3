// Who fights: sides picked from a book's roster, or a ready-made encounter. The address holds the choice.
import { note } from "../parts/address.js";
import { adder, button, checkBox, field, h, menu, refill, segments, textBox, words } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { Latest, Refusal } from "../parts/server.js";
import { bookMenu, booksFor, filesOf, isBook, onFiles, shelf } from "../parts/shelf.js";

const SIDE_NAMES = ["red", "blue", "green", "gold"];

/** As `--side` takes it: `red=guard,3*scout`. */
function sideIn(text) {
  const [name, entries = ""] = text.split("=");
  const counted = entries.split(",").filter(Boolean).map((entry) => entry.match(/^(?:(\d+)\*)?(.*)$/s));
  return { name, members: new Map(counted.map(([, count, entry]) => [entry, count ?? "1"])) };
}

const entriesOf = ({ members }) => [...members].map(([entry, count]) => `${count}*${entry}`);

export class Lineup {
  element = h("div.stack");
  #roster = null;
  #constants = [];
  #trouble = null;

  constructor(params, signal) {
    this.books = booksFor(params);
    this.encounter = params.get("encounter");
    this.overlays = Boolean(this.encounter) && params.has("book");
    this.sides = params.getAll("side").map(sideIn);
    this.latest = new Latest(signal);
    onFiles(isBook, () => this.#readRoster(), signal);
    this.#readRoster();
  }

  /** The arguments that name it to the server. */
  chosen() {
    if (this.encounter) return { books: this.overlays ? this.books : [], encounter: this.encounter, sides: {} };
    const refuse = (message) => {
      throw new Refusal({ message, field: "sides" });
    };
    const names = this.sides.map(({ name }) => name.trim());
    if (new Set(names.filter(Boolean)).size < names.length) refuse("give each side a name of its own");
    if (names.length < 2 || this.sides.some(({ members }) => !members.size)) refuse("a fight needs two sides or more, each with a fighter");
    return { books: this.books, encounter: null, sides: Object.fromEntries(this.sides.map((side, index) => [names[index], entriesOf(side)])) };
  }

  /** The names that a simulation might vary. */
  get variables() {
    return this.encounter ? [] : [...new Set(this.sides.flatMap(({ members }) => [...members.keys()])), ...this.#constants];
  }

  #note() {
    const books = !this.encounter || this.overlays ? this.books.map((book) => ["book", book]) : [];
    const sides = this.encounter ? [] : this.sides.map((side) => ["side", `${side.name}=${entriesOf(side)}`]);
    note([["encounter", this.encounter], ...books, ...sides]);
  }

  async #readRoster() {
    this.#draw();
    try {
      const outline = await this.latest.ask("outline", { books: this.books });
      if (!outline) return;
      [this.#roster, this.#constants, this.#trouble] = [outline.fighters, Object.keys(outline.constants), null];
      const names = Object.keys(this.#roster);
      if (!this.sides.length && names.length) this.sides = [0, 1].map((index) => sideIn(`${SIDE_NAMES[index]}=${names[index % names.length]}`));
    } catch (error) {
      this.#trouble = errorBox(error);
    }
    this.#draw();
  }

  /** Makes a handler that changes something, and then draws the result. */
  #doing(action) {
    return (event) => {
      action(event);
      this.#draw();
    };
  }

  #draw() {
    const choose = this.#doing((how) => (this.encounter = how === "roster" ? null : (filesOf("encounter")[0]?.file ?? shelf.listing.encounters[0].id)));
    const how = segments("Who fights", [["roster", "From the roster"], ["encounter", "An encounter"]], this.encounter ? "encounter" : "roster", choose);
    const wasFocused = this.element.querySelector(".segments:focus-within");
    refill(this.element, how, this.encounter ? this.#encounters() : [this.#bookField(), this.#trouble ?? this.#sides()]);
    if (wasFocused) how.querySelector(":checked").focus();
    if (this.#roster) this.#note();
  }

  #bookField() {
    const onchange = (books) => {
      shelf.books = this.books = books;
      [this.#roster, this.#trouble, this.sides] = [null, null, []];
      this.#readRoster();
    };
    return field("Book", bookMenu(this.books, onchange));
  }

  #encounters() {
    const options = [
      { group: "In this folder", options: filesOf("encounter").map(({ file }) => file) },
      { group: "Bundled", options: shelf.listing.encounters.map(({ id, title, books }) => [id, `${title} (${books.join(", ")})`]) },
    ];
    return [
      field("Encounter", menu({ name: "encounter", onchange: this.#doing(({ target }) => (this.encounter = target.value)) }, options, this.encounter)),
      checkBox("Lay another book over its own", { name: "overlays", checked: this.overlays, onchange: this.#doing(() => (this.overlays = !this.overlays)) }),
      this.overlays && this.#bookField(),
    ];
  }

  #sides() {
    if (!this.#roster) return h("p.working", h("span.spinner"), "Reading the book…");
    if (!Object.keys(this.#roster).length) return h("p.notice", "This book's roster has no fighters.");
    const name = SIDE_NAMES.find((one) => !this.sides.some((side) => side.name === one)) ?? `side ${this.sides.length + 1}`;
    const another = button("Add a side", this.#doing(() => this.sides.push(sideIn(name))), "quiet", { name: "another" });
    return h("div.stack", { "data-field": "sides" }, h("div.sides", this.sides.map((side, index) => this.#side(side, index))), h("div.row", another));
  }

  #side(side, index) {
    const typed = (keep) => (event) => (keep(event.target.value), this.#note());
    const member = ([entry, count]) =>
      h(
        "li",
        h("input", { type: "number", min: 1, max: 999, required: true, value: count, "aria-label": `How many ${words(entry)}`, oninput: typed((value) => side.members.set(entry, value)) }),
        h("span", { title: this.#roster[entry] }, words(entry)),
        button("×", this.#doing(() => side.members.delete(entry)), "quiet", { "aria-label": `Remove ${words(entry)}` }),
      );
    const add = this.#doing((entry) => side.members.set(entry, String(Number(side.members.get(entry) ?? 0) + 1)));
    return h(
      `fieldset.side.tone-${index % 6}`,
      { "aria-label": `Side ${index + 1}` },
      h(
        "div.row",
        textBox({ "aria-label": "The side's name", value: side.name, pattern: "[^=]+", oninput: typed((value) => (side.name = value)) }),
        this.sides.length > 2 && button("×", this.#doing(() => this.sides.splice(index, 1)), "quiet", { "aria-label": "Remove this side" }),
      ),
      h("ul", [...side.members].map(member)),
      adder("Add a fighter", Object.keys(this.#roster).map((entry) => [entry, words(entry)]), add, `add ${index}`),
    );
  }
}
