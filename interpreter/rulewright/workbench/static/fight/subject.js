// What is simulated: an encounter as its form now has it, or a saved fight; and the rest of the party's day.
import { Draft, namesOne } from "../encounter/draft.js";
import { Lineup, houseRules, titledFiles } from "../encounter/lineup.js";
import { countOf, groupsOf, groupsOn, identifier } from "../encounter/plan.js";
import { fold } from "../encounter/settings.js";
import { addressOf, go } from "../parts/address.js";
import { adder, button, field, h, menu, refill, segments, words } from "../parts/dom.js";
import { call } from "../parts/server.js";
import { booksFor, fileCalled, filesOf, shelf, withThoseUnder } from "../parts/shelf.js";
import { keptInTab } from "../parts/storage.js";
import { isHalfBuilt } from "./lists.js";

const encounterOptions = (value) => [
  { group: "Your encounters", options: titledFiles("encounter").map(([file, title]) => [value(file), title]) },
  {
    group: "Bundled encounters",
    options: shelf.listing.encounters.map(({ id, title, books }) => [value(id), `${title} (${books.join(", ")})`]),
  },
];
const query = (pairs) => new URLSearchParams(pairs).toString();

function sidesWords({ books, sides, party }) {
  const group = (one) => (countOf(one) === 1 ? words(one.name) : `${countOf(one)} × ${words(one.name)}`);
  const title = party && (filesOf("party").find(({ file }) => file === party.file)?.title ?? party.file);
  const side = (at) => [...(at === party?.side ? [title] : []), ...groupsOn({ sides, party }, at).map(group)].join(", ");
  return `${sides.map((_, at) => side(at) || "nobody").join(" against ")}, by ${books.join(" + ")}`;
}

/** The pairs for an encounter, with those of `books` that are house rules over its own. */
function underHouseRules(id, books) {
  const own = shelf.listing.encounters.find((one) => one.id === id)?.books ?? fileCalled(id)?.uses ?? [];
  const stack = withThoseUnder(own);
  const isHouseRule = (book) => !shelf.listing.books.some((one) => one.id === book && !one.cookbook);
  const suits = (book) => isHouseRule(book) && !stack.includes(book) && withThoseUnder([book]).some((under) => stack.includes(under));
  return [["encounter", id], ...books.filter(suits).map((book) => ["book", book])];
}

/** The encounter that was last open, else one of the GM's own, else a bundled one for the book in hand. */
function likeliest(params) {
  const [last, [book]] = [keptInTab.get("encounter"), booksFor(params)];
  const ids = [
    ...filesOf("encounter").map(({ file }) => file),
    ...shelf.listing.encounters.filter(({ books }) => books.includes(book)).map(({ id }) => id),
  ];
  const known = [null, ...ids, ...shelf.listing.encounters.map(({ id }) => id)];
  if (last && known.includes(new URLSearchParams(last).get("encounter"))) return last;
  return [ids.length ? ["encounter", ids[0]] : ["new", 1]];
}

/** It has a "change" event. */
export class Subject extends EventTarget {
  element = h("div.stack");
  #day = h("div", { "data-field": "then" });
  #saved = h("div.stack");
  #opened = new Set();

  constructor(params, signal) {
    super();
    Object.assign(this, { signal, file: params.get("file") ?? "", later: params.getAll("then"), between: params.getAll("between") });
    if (this.file) Object.assign(this, { fromStart: params.has("start"), books: params.getAll("book") });
    else this.draft = new Draft(namesOne(params) ? params : new URLSearchParams(likeliest(params)), signal);
    if (this.later.length) this.#opened.add("day");
  }

  async open() {
    if (this.draft) {
      await this.draft.open();
      this.draft.addEventListener("form", () => this.#drawDay());
      this.draft.addEventListener("checked", () => this.dispatchEvent(new Event("change")));
      const link = h("a.hint", { href: addressOf("/fight", this.draft.pairs) }, "Set places, save it or play it");
      const summary = h("span.count");
      const sumUp = () => (summary.textContent = sidesWords(this.draft.plan));
      this.draft.addEventListener("edit", sumUp);
      sumUp();
      if (!this.draft.id) this.#opened.add("who");
      refill(
        this.element,
        this.chooser(link),
        fold(this.#opened, "who", ["Who fights", summary], new Lineup(this.draft).element),
        this.#day,
      );
    } else {
      this.fight = await call("fight-outline", { file: this.file }, { signal: this.signal });
      this.fromStart ||= this.fight.is_decided;
      refill(
        this.element,
        this.chooser(h("a.hint", { href: addressOf("/fight", [["file", this.file]]) }, "Back to the fight")),
        this.#saved,
        this.#day,
      );
      this.#drawSaved();
    }
    this.#drawDay();
  }

  /** The same for every question about it. */
  get key() {
    return query(this.draft?.pairs ?? [["file", this.file]]);
  }

  get pairs() {
    const first = this.draft?.pairs ?? [["file", this.file], ["start", this.fromStart && 1], ...this.books.map((book) => ["book", book])];
    return [...first, ...this.later.map((id) => ["then", id]), ...this.between.map((name) => ["between", name])];
  }

  /** The books that have been chosen here. Those that an encounter's file names belong to that encounter. */
  get #inHand() {
    if (!this.draft) return this.books;
    const { id, plan, base } = this.draft;
    return plan.books.filter((book) => !id || !base.books.includes(book));
  }

  get #hasParty() {
    return Boolean(this.draft ? this.draft.plan.party : this.fight.has_party);
  }

  get value() {
    const first = this.draft?.subject ?? { plan: null, file: this.file, from_start: this.fromStart, books: this.books };
    return { ...first, then: this.#hasParty ? this.later : [], between: this.between };
  }

  get trouble() {
    return this.draft?.trouble;
  }

  get sides() {
    return this.draft ? this.draft.plan.sides.map(({ name }) => name) : this.fight.sides;
  }

  /** The names that a simulation might vary. */
  get variables() {
    const fighters = this.draft ? groupsOf(this.draft.plan).map(({ name }) => identifier(name)) : this.fight.fighters;
    const constants = this.draft ? (this.draft.offers?.constants.map(({ name }) => name) ?? []) : this.fight.constants;
    return [...new Set(fighters.map((name) => name.replace(/_\d+$/, ""))), ...constants];
  }

  chooser(link) {
    const fights = { group: "Saved fights", options: titledFiles("fight").map(([file, title]) => [query([["file", file]]), title]) };
    const [own, bundled] = encounterOptions((id) => query([["encounter", id]]));
    const options = [[query([["new", 1]]), "A new encounter"], own, fights, bundled];
    const chosen = this.draft?.id ? query([["encounter", this.draft.id]]) : this.key;
    const isListed = [options[0], ...own.options, ...fights.options, ...bundled.options].some(([key]) => key === chosen);
    if (!isListed) options.unshift([chosen, this.file || this.draft.id || "These sides"]);
    const onchange = ({ target }) => {
      const pairs = new URLSearchParams(target.value);
      const id = pairs.get("encounter");
      go(addressOf("/simulate", id && !isHalfBuilt(["encounter", id]) ? underHouseRules(id, this.#inHand) : pairs));
    };
    return field("What to play", menu({ name: "subject", onchange }, options, chosen), null, link);
  }

  #doing(action) {
    return (...given) => {
      action(...given);
      if (this.fight) this.#drawSaved();
      this.#drawDay();
      this.dispatchEvent(new Event("change"));
    };
  }

  #drawSaved() {
    const choose = (from) => ((this.fromStart = from === "start"), this.dispatchEvent(new Event("change")));
    refill(
      this.#saved,
      segments(
        "Play it from",
        [
          ["now", "Where it stands"],
          ["start", "Its start"],
        ],
        this.fromStart ? "start" : "now",
        choose,
      ),
      h("p.doc", `By ${this.fight.books.join(" + ")}, as the fight began with them. Whoever you have brought in takes part.`),
      houseRules(
        this.books,
        this.fight.books,
        this.#doing((books) => (this.books = books)),
      ),
    );
  }

  #drawDay() {
    if (!this.#hasParty) return refill(this.#day);
    const titles = new Map(encounterOptions((id) => id).flatMap(({ options }) => options));
    const list = (items, said, label) => {
      const remove = (item, at) =>
        button(
          "×",
          this.#doing(() => items.splice(at, 1)),
          "quiet",
          { "aria-label": `Leave out ${said(item)}` },
        );
      return (
        items.length > 0 &&
        h(
          "ol.day",
          { "aria-label": label },
          items.map((item, at) => h("li", said(item), remove(item, at))),
        )
      );
    };
    const rests = (this.draft?.offers?.rests ?? this.fight?.rests ?? []).map((name) => [name, words(name)]);
    const day = fold(
      this.#opened,
      "day",
      ["A day of fights", this.later.length > 0 && h("span.count", `${this.later.length + 1} in all`)],
      list(this.later, (id) => `Then ${titles.get(id) ?? id}`, "The fights that follow"),
      adder(
        "Then another encounter",
        encounterOptions((id) => id),
        this.#doing((id) => this.later.push(id)),
        "then",
      ),
      this.later.length > 0 && list(this.between, (name) => `Between fights: ${words(name)}`, "Between fights"),
      this.later.length > 0 &&
        rests.length > 0 &&
        adder(
          "Between fights",
          rests,
          this.#doing((name) => this.between.push(name)),
          "between",
        ),
    );
    refill(this.#day, day);
  }
}
