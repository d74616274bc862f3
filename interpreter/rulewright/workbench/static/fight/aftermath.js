// What follows a fight: keeping what it did to the party, a rest, and the next encounter.
import { titledFiles } from "../encounter/lineup.js";
import { settingField } from "../encounter/settings.js";
import { addressOf, go } from "../parts/address.js";
import { button, checkBox, dialog, field, fill, form, h, menu, prose, refill, textBox, words } from "../parts/dom.js";
import { errorBox, placeErrors, sentence } from "../parts/errors.js";
import { keptForm } from "../parts/kept-form.js";
import { Latest, call } from "../parts/server.js";
import { filesOf, onFiles, refreshFolder, shelf } from "../parts/shelf.js";
import { kept } from "../parts/storage.js";

/** For a fight that is not over. */
export function openAftermath(table) {
  const closed = new AbortController();
  const panel = new Aftermath(table.file, AbortSignal.any([table.signal, closed.signal]), () => table.catchUp());
  table.opened(dialog("Keep the party", table.signal, h("div", panel.shown()))).addEventListener("close", () => closed.abort());
}

export class Aftermath {
  element = h("div.stack.aftermath", h("p.working", h("span.spinner"), "Looking at the party…"));
  #trouble = h("div");
  #isBusy = false;
  #rested = null;

  /** `onchange` is told when the fight's own file has been written. */
  constructor(file, signal, onchange) {
    Object.assign(this, { file, signal, onchange, latest: new Latest(signal), form: keptForm(`aftermath ${file}`) });
    this.typed = this.form.value ?? { inputs: {}, resting: {} };
    onFiles(({ kind }) => kind === "party", () => this.element.isConnected && this.shown(), signal);
  }

  /** Its element. Call it whenever the fight may have changed. */
  shown() {
    if (!this.#isBusy) this.look();
    return this.element;
  }

  async look() {
    try {
      const seen = await this.latest.ask("keep-preview", { file: this.file, party: this.typed.party ?? null });
      if (!seen || JSON.stringify(seen) === JSON.stringify(this.seen)) return;
      this.seen = seen;
      this.#draw();
    } catch (error) {
      this.seen = null;
      fill(this.element, errorBox(error), h("div.row", button("Try again", () => this.#type({ party: null }).look())));
    }
  }

  #type(values) {
    this.form.keep(Object.assign(this.typed, values));
    return this;
  }

  /** Each is a write to the party that can be taken back, the latest last. */
  get #ways() {
    return kept.get(`ways back ${shelf.listing.folder} ${this.file}`) ?? [];
  }

  set #ways(ways) {
    kept.set(`ways back ${shelf.listing.folder} ${this.file}`, ways.length ? ways.slice(-10) : null);
  }

  /** One write at a time, and none for the second half of a double click, which may land on another button. */
  #writing(action) {
    return async (event) => {
      if (this.#isBusy || event.detail > 1) return;
      this.#isBusy = true;
      this.element.ariaBusy = "true";
      const failure = await action().then(() => null, (error) => error);
      await this.onchange();
      await refreshFolder();
      this.seen = null;
      await this.look();
      fill(this.#trouble, failure && placeErrors(this.element, failure));
      if (document.activeElement === document.body) this.element.querySelector("[role=status]")?.focus();
      this.#isBusy = false;
      this.element.ariaBusy = "false";
    };
  }

  #draw() {
    const { party, lost, has_news } = this.seen;
    const parts = party ? [this.#news(), !has_news && [this.#rests(), this.#next()]] : lost ? this.#finding() : this.#making();
    refill(this.element, parts, this.#trouble);
  }

  #finding() {
    const onchange = ({ target }) => this.#type({ party: target.value }).look();
    return [
      h("p.banner", `The party's file, ${this.seen.lost}, has been renamed or deleted.`),
      field("Keep them in", menu({ name: "party", onchange }, [["", "Choose a party…"], ...titledFiles("party")])),
    ];
  }

  #making() {
    const { sides, winner } = this.seen;
    const side = menu({ name: "side", oninput: () => this.#type({ side: side.value }) }, sides.map((one) => [one, words(one)]), this.typed.side ?? winner);
    const title = textBox({ name: "title", value: this.typed.title ?? "", placeholder: "The company", oninput: () => this.#type({ title: title.value }) });
    const make = this.#writing(() => call("keep-side", { file: this.file, side: side.value, title: title.value }));
    return form(
      "stack",
      make,
      h("p.doc", "To take the survivors into another fight, make a party of their side. It keeps their wounds and supplies."),
      h("div.pair-up", field("Side", side), field("The party's name", title)),
      h("div.row", h("button", { name: "make" }, "Make a party")),
    );
  }

  #news() {
    const { party, title, version, members, has_news, was_kept, is_edited, over, notes } = this.seen;
    const row = ({ name, state, changes, absent }) =>
      h("tr", h("th", { scope: "row" }, words(name)), h("td", state, has_news && h("small.hint", absent ? "was not here" : changes ? `New: ${changes}` : "no change")));
    const keep = this.#writing(async () => {
      this.#rested = null;
      this.#ways = [...this.#ways, { label: "keeping", way: await call("keep", { file: this.file, party, version }) }];
    });
    const last = this.#ways.at(-1);
    const undo = this.#writing(async () => {
      await call("keep-undo", { way: last.way });
      [this.#ways, this.#rested] = [this.#ways.slice(0, -1), null];
    });
    const link = h("a", { href: addressOf("/party", [["file", party]]) }, title);
    const said = has_news ? ["This is how ", link, " would be kept."] : was_kept ? ["Kept in ", link, "."] : ["Nothing that lasts has happened to ", link, "."];
    return [
      h("p", { role: "status", tabindex: -1 }, said),
      h("table.members", h("tbody", members.map(row))),
      has_news && is_edited && h("p.banner", "The party has changed since this fight took it in. Where both have changed a field, the party's file stands."),
      has_news && notes.map((note) => h("p.hint", `${sentence(note)}.`)),
      has_news && !over && h("p.hint", "The fight is not over. Keep them again when it is: nothing counts twice."),
      h(
        "div.row",
        has_news && button("Keep the party", keep, "primary", { name: "keep" }),
        last?.way.version === version && button(`Undo the ${last.label}`, undo, "", { name: "take back" }),
      ),
    ];
  }

  #rests() {
    const { party, version, members, rests, over } = this.seen;
    if (!rests.length || !over) return null;
    const { inputs, resting } = this.typed;
    const chosen = rests.find(({ name }) => name === this.typed.rest) ?? rests[0];
    const choose = ({ target }) => this.#type({ rest: target.value, inputs: {} }).#draw();
    const isResting = ({ name, dead }) => resting[name] ?? !dead;
    const tick = (one) => checkBox(words(one.name), { name: `resting ${one.name}`, checked: isResting(one), onchange: ({ target }) => this.#type({ resting: Object.assign(resting, { [one.name]: target.checked }) }) });
    const input = (one) => settingField(one, one.name, inputs[one.name] ?? "", (text) => this.#type({ inputs: Object.assign(inputs, { [one.name]: text }) }));
    const rest = this.#writing(async () => {
      const who = members.filter(isResting).map(({ name }) => name);
      this.#rested = await call("keep-rest", { party, version, maneuver: chosen.name, inputs, who });
      if (this.#rested.way_back) this.#ways = [...this.#ways, { label: words(chosen.name), way: this.#rested.way_back }];
    });
    const kinds = menu({ name: "maneuver", onchange: choose }, rests.map(({ name }) => [name, sentence(words(name))]), chosen.name);
    return h(
      "div.stack.ruled",
      h("div.fields.roomy", field("Between fights", kinds, chosen.doc && prose(chosen.doc)), chosen.inputs.map(input)),
      h("div.row.spread", { "data-field": "who" }, h("div.row", { role: "group", "aria-label": "Who makes it" }, members.map(tick)), button("Do it", rest, "", { name: "rest" })),
      this.#rested && this.#restTold(this.#rested),
    );
  }

  #restTold({ changes, notes, story }) {
    const lines = [...changes.map(([name, said]) => `${words(name)}: ${said}`), ...notes, ...(changes.length ? [] : ["Nothing that lasts has changed"])];
    return h("div.rested", { role: "status" }, lines.map((line) => h("p", `${line}.`)), story.length > 0 && h("details", h("summary", "How it went"), story.map((line) => h("p", line))));
  }

  #next() {
    const { party, books } = this.seen;
    const beneath = (ids, seen = []) =>
      ids.filter((id) => id !== "play" && !seen.includes(id)).flatMap((id) => {
        const uses = shelf.listing.books.find((one) => one.id === id)?.extends ?? filesOf("rulebook").filter(({ book }) => book === id).flatMap((one) => one.uses);
        return [id, ...beneath(uses, [...seen, id])];
      });
    const suits = (others) => beneath(others).some((id) => beneath(books).includes(id));
    const options = [
      ["", "A new encounter"],
      { group: "Yours", options: titledFiles("encounter") },
      { group: "Bundled", options: shelf.listing.encounters.filter((one) => suits(one.books)).map(({ id, title }) => [id, title]) },
    ];
    const next = menu({ name: "next", oninput: () => this.#type({ next: next.value }) }, options, this.typed.next);
    const goOn = () => (this.form.clear(), go(addressOf("/fight", [next.value ? ["encounter", next.value] : ["new", 1], ["party", party]])));
    return h("div.row.ruled.next-fight", field("Next encounter", next), button("Go on with this party", ({ detail }) => detail < 2 && goOn(), "primary", { name: "go on" }));
  }
}
