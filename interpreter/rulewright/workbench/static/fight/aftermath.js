// What follows a fight: keeping what it did to the party, a rest, and the next encounter.
import { countAsHere } from "../encounter/draft.js";
import { titledFiles } from "../encounter/lineup.js";
import { addressOf, go } from "../parts/address.js";
import { button, dialog, field, fill, form, h, menu, refill, same, sentence, textBox, words, working } from "../parts/dom.js";
import { errorBox, placeErrors } from "../parts/errors.js";
import { keptForm } from "../parts/kept-form.js";
import { firstClick } from "../parts/once.js";
import { call } from "../parts/server.js";
import { filesOf, onFiles, refreshFolder, shelf } from "../parts/shelf.js";
import { kept } from "../parts/storage.js";
import { openRest } from "../party/rest.js";

/** For a fight that is not over. */
export function openAftermath(table) {
  const closed = new AbortController();
  const panel = new Aftermath(table.file, AbortSignal.any([table.signal, closed.signal]), () => table.catchUp());
  table.opened(dialog("Keep the party", table.signal, h("div", panel.shown()))).addEventListener("close", () => closed.abort());
}

export class Aftermath {
  element = h("div.stack.aftermath", working("Looking at the party…"));
  #trouble = h("div");
  #isBusy = false;
  #looks = 0;

  /** `onchange` is told when the fight's own file has been written. */
  constructor(file, signal, onchange) {
    Object.assign(this, { file, signal, onchange, form: keptForm(`aftermath ${file}`) });
    this.typed = this.form.value ?? {};
    onFiles(
      ({ kind }) => kind === "party",
      () => this.element.isConnected && this.shown(),
      signal,
    );
  }

  /** Its element. Call it whenever the fight may have changed. */
  shown() {
    if (!this.#isBusy) this.look();
    return this.element;
  }

  async look() {
    try {
      const asked = ++this.#looks;
      const { party = null, whom = {} } = this.typed;
      const seen = await call("keep-preview", { file: this.file, party, whom }, { signal: this.signal });
      if ((asked < this.#looks && this.seen) || same(seen, this.seen)) return;
      this.seen = seen;
      this.#draw();
    } catch (error) {
      if (this.signal.aborted) return;
      this.seen = null;
      fill(
        this.element,
        errorBox(error),
        h(
          "div.row",
          button("Try again", () => this.#type({ party: null, whom: {} }).look()),
        ),
      );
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
      const failure = await action().then(
        () => null,
        (error) => error,
      );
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
    const { party, lost } = this.seen;
    refill(this.element, party ? this.#news() : [lost ? this.#finding() : this.#making(), this.#trouble]);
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
    const side = menu(
      { name: "side", oninput: () => this.#type({ side: side.value }) },
      sides.map((one) => [one, words(one)]),
      this.typed.side ?? winner,
    );
    const title = textBox({
      name: "title",
      value: this.typed.title ?? "",
      placeholder: "The company",
      oninput: () => this.#type({ title: title.value }),
    });
    const make = this.#writing(() => call("keep-side", { file: this.file, side: side.value, title: title.value }));
    return form(
      "stack",
      make,
      h("p.doc", "To take the survivors into another fight, make a party of their side, and then keep their wounds in it."),
      h("div.pair-up", field("Side", side), field("The party's name", title)),
      h("div.row", h("button", { name: "make" }, "Make a party")),
    );
  }

  #news() {
    const { party, title, version, members, has_news, has_rests, was_kept, is_edited, over, notes, unkept, whom } = this.seen;
    const row = ({ name, state, writes, is_new, absent }) => {
      const news = writes.length && `${is_new ? "Joins the party" : "Changes"}: ${writes.join(", ")}`;
      const aside = has_news && h("small.hint", news || (absent ? "Was not here" : "No change"));
      return h("tr", h("th", { scope: "row" }, words(name)), h("td", sentence(state), aside));
    };
    const keep = this.#writing(async () => {
      const way = await call("keep", { file: this.file, party, version, whom });
      this.#type({ whom: {} });
      this.#noteWhoCame();
      this.#ways = [...this.#ways, { label: "keeping", version: way.version, job: ["keep-undo", { file: this.file, way }] }];
    });
    const last = this.#ways.at(-1);
    const link = h("a", { href: addressOf("/party", [["file", party]]) }, title);
    const said = has_news
      ? ["This is how ", link, " would be kept."]
      : was_kept
        ? ["Kept in ", link, "."]
        : [unkept.length ? "Nothing would be kept in " : "Nothing that lasts has happened to ", link, "."];
    return [
      h(
        "div.row",
        h("p.kept-state", { role: "status", tabindex: -1 }, said),
        last?.version === version &&
          button(
            `Undo the ${last.label}`,
            this.#writing(() => this.#takeBack()),
            "quiet",
            { name: "take back" },
          ),
        !has_news && (over || was_kept) && has_rests && button("Rest…", firstClick(() => this.#rest()), "", { name: "rest" }),
        has_news && button("Keep the party", keep, "primary", { name: "keep" }),
      ),
      unkept.map((one) => this.#unkept(one)),
      has_news &&
        is_edited &&
        !unkept.length &&
        h("p.banner", "The party has changed since this fight took it in. Where both have changed a field, the party's file stands."),
      has_news && !over && h("p.hint", "The fight is not over. Keep them again when it is: nothing counts twice."),
      this.#trouble,
      !has_news && this.#next(),
      h("table.kept-members", h("tbody", members.map(row))),
      has_news && notes.map((note) => h("p.hint", `${sentence(note)}.`)),
    ];
  }

  /** What the file would not get, and the ways to keep it. */
  #unkept({ name, why, ways }) {
    const onchange = ({ target }) => this.#type({ whom: { ...this.seen.whom, [name]: target.value } }).look();
    const choice = menu({ name: `keep ${name}`, onchange }, [["", "Leave it so"], ...ways], this.seen.whom[name]);
    return h("div.banner", field(`${sentence(why)}.`, choice));
  }

  /** The party's own dialog, whose writes join the ways back. */
  async #rest() {
    const { party: file } = this.seen;
    const page = { file, party: this.seen, signal: this.signal };
    const catchUp = async () => {
      await this.look();
      page.party = this.seen;
      this.#draw();
    };
    const done = ({ undo: [save] }) => (
      save && (this.#ways = [...this.#ways, { label: "rest", version: save.version, job: ["save", save] }]),
      catchUp()
    );
    await openRest(page, done, () => this.#takeBack().then(catchUp));
  }

  async #takeBack() {
    await call(...this.#ways.at(-1).job);
    this.#ways = this.#ways.slice(0, -1);
  }

  #noteWhoCame() {
    countAsHere(this.seen.party, this.seen.members.filter(({ fought }) => fought).map(({ name }) => name));
  }

  #next() {
    const { party, books } = this.seen;
    const beneath = (ids, seen = []) =>
      ids
        .filter((id) => id !== "play" && !seen.includes(id))
        .flatMap((id) => {
          const uses =
            shelf.listing.books.find((one) => one.id === id)?.extends ??
            filesOf("rulebook")
              .filter(({ book }) => book === id)
              .flatMap((one) => one.uses);
          return [id, ...beneath(uses, [...seen, id])];
        });
    const suits = (others) => beneath(others).some((id) => beneath(books).includes(id));
    const options = [
      ["", "A new encounter"],
      { group: "Yours", options: titledFiles("encounter") },
      { group: "Bundled", options: shelf.listing.encounters.filter((one) => suits(one.books)).map(({ id, title }) => [id, title]) },
    ];
    const next = menu({ name: "next", oninput: () => this.#type({ next: next.value }) }, options, this.typed.next);
    const goOn = () => (
      this.form.clear(),
      this.#noteWhoCame(),
      go(addressOf("/fight", [next.value ? ["encounter", next.value] : ["new", 1], ["party", party]]))
    );
    return h(
      "div.row.next-fight",
      field("Next encounter", next),
      button("Go on with this party", firstClick(goOn), "primary", { name: "go on" }),
    );
  }
}
