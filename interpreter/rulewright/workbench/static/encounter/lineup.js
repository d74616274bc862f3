// Who fights, and by which books.
import { addressOf } from "../parts/address.js";
import { adder, button, checkBox, field, fill, h, listed, menu, refill, textBox, words, working } from "../parts/dom.js";
import { errorBox, placeErrors } from "../parts/errors.js";
import { bookMenu, filesOf, followingBooks, ownBooks, shelf, withThoseUnder } from "../parts/shelf.js";
import { addFighter, freeName, groupsOn, newSide, removeSide } from "./plan.js";
import { rosterSearch } from "./roster-search.js";
import { fold, givenFields } from "./settings.js";

const SHOWN_APART = ["from", "count", "doc", "tags"];

/** Each of the GM's files of a kind, as a menu's option. */
export const titledFiles = (kind) =>
  filesOf(kind).map(({ file, title }, _, all) => [
    file,
    all.filter((one) => one.title === title).length > 1 || !title ? `${title} (${file})` : title,
  ]);

/** Those that lie over a game, each with a way to take it off, and a menu of more. */
export function houseRules(books, under, onchange) {
  const row = h("div.row.house-rules");
  const draw = () => refill(row, chipsAndMore(books, under, onchange));
  return followingBooks(draw(), draw);
}

function chipsAndMore(books, under, onchange) {
  const chip = (book) =>
    h(
      "span.chip",
      book,
      button("×", () => onchange(books.filter((one) => one !== book)), "quiet", { "aria-label": `Take off ${book}` }),
    );
  const isFree = (book) => ![...books, ...under].includes(book);
  const bundled = shelf.listing.books.filter(({ id }) => id !== "play" && isFree(id));
  const stack = withThoseUnder(under);
  const suits = (book) => !under.length || book.extends.some((id) => stack.includes(id));
  const options = [
    { group: "Yours", options: ownBooks().filter(isFree) },
    { group: "Bundled", options: bundled.filter(suits).map(({ id, title }) => [id, `${id} · ${title}`]) },
  ];
  const more =
    options.some((group) => group.options.length > 0) && adder("Add a house rule", options, (book) => onchange([...books, book]), "house rule");
  return [...books.map(chip), more];
}

/** As `placeErrors`. A fault in a field that has no box of its own is shown by its fighter. */
export function placeFault(root, error) {
  const hasBox = error.field && root.querySelector(`[data-field="${CSS.escape(error.field)}"]`);
  const field = hasBox ? error.field : error.field?.match(/^fighter\.\d+\.\d+/)?.[0];
  return placeErrors(root, { ...error, message: error.message, field });
}

export class Lineup {
  element = h("div.stack");
  #opened = new WeakSet();
  #notice = h("div");

  constructor(draft) {
    this.draft = draft;
    draft.addEventListener("form", () => this.#draw());
    this.#draw();
  }

  #doing(action) {
    return (...given) => (action(...given), this.draft.changed());
  }

  #typing(keep) {
    return ({ target }) => (keep(target.value), this.draft.changed(false));
  }

  #draw() {
    const { plan, offers, trouble } = this.draft;
    const another = this.#doing(() => plan.sides.push(newSide(freeName("others", plan.sides.map(({ name }) => name)))));
    const sides = offers && [
      h("div.sides", plan.sides.map((side, at) => this.#side(side, at))),
      h("div.row", button("Add a side", another, "quiet", { name: "another" })),
    ];
    refill(
      this.element,
      h("div.pair-up", this.#books(), this.#party()),
      this.#notice,
      sides || (!trouble && working("Reading the book…")),
    );
  }

  #books() {
    const { plan } = this.draft;
    const [game, ...rules] = plan.books;
    const choose = (books) => this.draft.chooseGame((shelf.books = books));
    const over = houseRules(
      rules,
      [game],
      this.#doing((books) => (plan.books = [game, ...books])),
    );
    return h("div.stack.tight", { "data-field": "books" }, field("Book", bookMenu([game], choose)), over);
  }

  #party() {
    const { plan } = this.draft;
    const parties = titledFiles("party");
    if (plan.party && !parties.some(([file]) => file === plan.party.file)) parties.push([plan.party.file, `${plan.party.file} (gone)`]);
    const onchange = ({ target }) =>
      this.draft.bring(target.value).then(
        () => fill(this.#notice),
        (error) => (fill(this.#notice, errorBox(error)), this.#draw()),
      );
    const link = h("a", { href: addressOf("/party", [["file", plan.party?.file]]) }, plan.party ? "Change its members" : "Make a party");
    return field("Party", menu({ name: "party", onchange }, [["", "None"], ...parties], plan.party?.file), null, h("p.hint", link));
  }

  #side(side, at) {
    const { plan, offers, party } = this.draft;
    const remove = () => this.draft.undoably(`The side '${side.name}' has been taken out.`, () => removeSide(plan, at));
    const add = this.#doing((entry) => addFighter(plan, at, entry, this.draft.members));
    const isParty = at === plan.party?.side;
    const seat = button("Put the party here instead", this.#doing(() => (plan.party.side = at)), "quiet.small", { name: `seat ${at}` });
    const make = button("New foe…", () => this.draft.addNew(at), "quiet.small", { name: `new foe ${at}` });
    const lines = this.draft.linesOn(at).map(([group, prefix]) => this.#group(side, group, prefix));
    const adding = Object.keys(offers.roster).length
      ? rosterSearch(`Add to side ${at + 1}`, `add ${at}`, isParty ? "Add an ally from the roster…" : "Add from the roster…", offers.roster, add)
      : h("p.notice", "This book's roster has no fighters.");
    return h(
      `fieldset.side.tone-${at % 6}`,
      { "aria-label": `Side ${at + 1}`, "data-field": `side.${at}`, tabindex: -1 },
      h(
        "div.row",
        textBox({
          name: `side ${at}`,
          "aria-label": `The name of side ${at + 1}`,
          value: side.name,
          oninput: this.#typing((text) => (side.name = text)),
        }),
        plan.sides.length > 2 && button("×", remove, "quiet", { "aria-label": `Remove side ${at + 1}` }),
      ),
      isParty && party && this.#members(side, at),
      lines.length > 0 && [isParty && h("p.hint", "Allies"), h("ul.groups", lines)],
      adding,
      !isParty && h("div.row", make, plan.sides[plan.party?.side]?.was && seat),
    );
  }

  #members(side, at) {
    const { plan, party, members } = this.draft;
    const here = ({ name, state }) => {
      const onchange = ({ target }) => this.draft.setHere(name, target.checked);
      return h("li", checkBox(name, { name: `here ${name}`, checked: !plan.party.absent.includes(name), onchange }, state));
    };
    const replaced = side.fighters.filter((one) => !members.includes(one.name) && !groupsOn(plan, at).includes(one));
    return [
      h("p.hint", "Here tonight"),
      h("ul.here", { "aria-label": `Who is here on side ${at + 1}` }, party.members.map(here)),
      replaced.length > 0 && h("p.hint", `In place of ${listed(replaced.map(({ name }) => words(name)))}.`),
    ];
  }

  #group(side, group, prefix) {
    const { offers } = this.draft;
    const { fields } = group;
    const places = offers.places.map(({ name }) => name);
    const remove = () => {
      this.draft.undoably(`${group.name} has been taken out.`, () => side.fighters.splice(side.fighters.indexOf(group), 1));
      this.element.querySelectorAll(".side")[this.draft.plan.sides.indexOf(side)].focus({ preventScroll: true });
    };
    const count = { type: "number", name: `${prefix} count`, min: 0, value: fields.count ?? "1", "aria-label": `How many ${group.name}` };
    const given = Object.entries(fields).filter(([key, text]) => text && ![...SHOWN_APART, ...places].includes(key));
    const summary = [
      words(fields.from ?? "of no roster entry"),
      h("span.count", given.map(([key, text]) => `${words(key)} ${text}`).join(", ")),
    ];
    return h(
      "li",
      { "data-field": prefix },
      h(
        "div.group",
        h("input", { ...count, oninput: this.#typing((text) => (fields.count = text)) }),
        textBox({
          name: `${prefix} name`,
          "aria-label": `The name of ${group.name}`,
          value: group.name,
          oninput: this.#typing((text) => (group.name = text)),
        }),
        button("×", remove, "quiet", { "aria-label": `Remove ${group.name}` }),
      ),
      fold(
        this.#opened,
        group,
        summary,
        givenFields(this.draft, fields, offers.fighter, prefix, "Change a field", [...SHOWN_APART, ...places]),
      ),
    );
  }
}
