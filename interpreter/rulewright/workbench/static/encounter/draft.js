// The encounter that is being worked on, in Fight and in Simulate alike. What has not been saved is kept by the browser.
//
// Events: "form" when its controls must be drawn again, "edit" at every change, and "checked" once a change has been judged.
import { debounced, same, sentence, words } from "../parts/dom.js";
import { keptForm } from "../parts/kept-form.js";
import { Latest, call } from "../parts/server.js";
import { booksFor, filesOf, onFiles, putBack, refreshFolder, shelf } from "../parts/shelf.js";
import { kept, keptInTab } from "../parts/storage.js";
import { toast } from "../parts/toast.js";
import { alsoInUse } from "../parts/unsaved-notice.js";
import { editEntry } from "../party/forms.js";
import { addFighter, blankPlan, groupsOf, groupsOn, seatFor, sidesIn } from "./plan.js";

const NAMING = ["encounter", "book", "side", "new"];

const inFolder = (what, file) => `${what} ${shelf.listing.folder} ${file}`;

/** As last ticked, and whoever is dead or out of action. */
function absentFrom({ members }, file, otherwise) {
  const absent = kept.get(inFolder("absent", file)) ?? otherwise;
  return members.filter(({ name, out }) => out || absent.includes(name)).map(({ name }) => name);
}

/** Whoever came late to a fight is here for the rest of the night. */
export function countAsHere(file, names) {
  const absent = kept.get(inFolder("absent", file));
  if (absent) kept.set(inFolder("absent", file), absent.filter((name) => !names.includes(name)));
}

export const namesOne = (params) => NAMING.some((key) => params.has(key));

export class Draft extends EventTarget {
  /** What the book offers, how the party stands, and the last check's answer or its refusal. */
  offers = null;
  party = null;
  checked = null;
  trouble = null;

  constructor(params, signal) {
    super();
    this.signal = signal;
    this.#name([...params].filter(([key]) => NAMING.includes(key)));
    this.latest = new Latest(signal);
    this.checkSoon = debounced(() => this.#check(), 250, signal);
  }

  /** `pairs` name it in an address. */
  #name(pairs) {
    this.pairs = pairs;
    this.id = new URLSearchParams(pairs).get("encounter");
    this.form = keptForm(`encounter ${new URLSearchParams(pairs)}`);
  }

  /** `party` is one to bring in. */
  async open(party) {
    const left = this.form.value;
    Object.assign(this, left ?? (await this.#read()));
    const parties = filesOf("party").map(({ file }) => file);
    const isBlank = !left && this.pairs[0][0] === "new";
    party ??= isBlank && (parties.find((file) => file === kept.get("party")) ?? parties[0]);
    if (party && (left || party !== this.plan.party?.file)) await this.bring(party).catch((error) => isBlank || Promise.reject(error));
    if (isBlank) this.base = structuredClone(this.plan);
    keptInTab.set("encounter", this.pairs);
    onFiles(
      ({ kind }) => kind !== "fight",
      () => this.#catchUp(),
      this.signal,
    );
    if (!this.signal.aborted) alsoInUse(this, () => [...this.plan.books, this.plan.party?.file ?? ""], this.signal);
    this.#catchUp();
  }

  async #read() {
    const params = new URLSearchParams(this.pairs);
    const read = this.id
      ? await call("encounter", { encounter: this.id }, { signal: this.signal })
      : { plan: blankPlan(booksFor(params), params.has("side") ? sidesIn(params.getAll("side")) : undefined), version: null, doc: "" };
    if (read.plan.file) await this.#seatParty(read.plan);
    const base = structuredClone(read.plan);
    if (this.id) read.plan.books = [...new Set([...read.plan.books, ...params.getAll("book")])];
    return { ...read, base };
  }

  /** A file names no party. This browser may know which it was saved with; if not, the names of its fighters tell. */
  async #seatParty(plan) {
    const saved = kept.get(inFolder("saved with", plan.file));
    const side = plan.sides.findIndex(({ name }) => name === saved?.side);
    if (saved && !saved.file) plan.party = null;
    else if (side >= 0 && filesOf("party").some(({ file }) => file === saved.file))
      plan.party = { absent: [], ...plan.party, file: saved.file, side, places: {} };
    if (!plan.party) return;
    const party = await call("members", { party: plan.party.file }, { signal: this.signal }).catch(() => ({ members: [] }));
    plan.party.absent = absentFrom(party, plan.party.file, plan.party.absent);
  }

  get isEdited() {
    return !same(this.plan, this.base);
  }

  /** Whether its file has changed or gone since it was read. */
  get isOvertaken() {
    return Boolean(this.version) && filesOf("encounter").find(({ file }) => file === this.plan.file)?.version !== this.version;
  }

  get members() {
    return this.party?.members.map(({ name }) => name) ?? [];
  }

  get here() {
    return this.members.filter((name) => !this.plan.party?.absent.includes(name));
  }

  /** A side's groups, each with the name under which its faults come. The party's members have the first. */
  linesOn(at) {
    const first = at === this.plan.party?.side ? this.here.length : 0;
    return groupsOn(this.plan, at).map((group, row) => [group, `fighter.${at}.${first + row}`]);
  }

  /** False while a side is empty, which is no fault in one that is being built. */
  get isComplete() {
    return this.plan.sides.length > 1 && this.plan.sides.every(({ fighters }, at) => fighters.length || at === this.plan.party?.side);
  }

  /** As a simulation takes it. */
  get subject() {
    return { plan: this.plan, file: "", from_start: false, books: [], then: [], between: [] };
  }

  #tell(...names) {
    for (const name of names) this.dispatchEvent(new Event(name));
  }

  /** Call it after each change to `plan`. A box that is being typed in needs no `redraw`. */
  changed(redraw = true) {
    const { plan, base, version, doc } = this;
    if (this.isEdited) this.form.keep({ plan, base, version, doc });
    else this.form.clear();
    this.latest.stop();
    this.#tell(...(redraw ? ["form", "edit"] : ["edit"]));
    this.checkSoon();
  }

  /** Makes a change that loses something, with a way back. `saves` take back what was written for it. */
  undoably(message, change, saves = []) {
    const { plan, base, version, doc } = this;
    const [before, form] = [structuredClone({ plan, base, version, doc }), this.form];
    change();
    this.changed();
    toast(message, async () => {
      if (saves.length) await putBack(saves);
      if (this.signal.aborted) form.keep(before);
      else Object.assign(this, before, { isNewGame: false }).changed();
    });
  }

  /** Has the GM make a roster entry, and puts one of it on that side. */
  async addNew(at) {
    const asked = this.#with(this.party);
    // A party that has all the books comes to list a new one, so that its next encounter has the foe too.
    const isPartys = this.party && asked.length === this.party.books.length;
    const made = await editEntry(isPartys ? { party: this.plan.party.file } : { books: asked }, { sheet: "fighter" }, this.signal);
    if (!made) return;
    const add = () => {
      this.plan.books.push(...made.books.filter((book) => !asked.includes(book)));
      addFighter(this.plan, at, made.name, this.members);
    };
    this.undoably(`${sentence(words(made.name))} is saved in ${made.file}.`, add, made.undo);
  }

  async revert() {
    const read = await this.#read();
    this.undoably("Your changes have been dropped.", () => Object.assign(this, read));
  }

  /** With no file, the side has its own fighters again. */
  async bring(file) {
    this.party = file ? await call("members", { party: file }, { signal: this.signal }) : null;
    const { plan } = this;
    if (file) {
      kept.set("party", file);
      const side = plan.party?.side ?? seatFor(plan, this.members);
      plan.party = { file, side, absent: absentFrom(this.party, file, []), places: plan.party?.places ?? {} };
      if (!kept.get(inFolder("absent", file))) kept.set(inFolder("absent", file), []);
      if (!groupsOf(plan).length) plan.books = [...this.party.books];
    } else plan.party = null;
    this.changed();
  }

  /** Who is here holds for the whole night, whichever encounter is played. */
  setHere(member, isHere) {
    const { party } = this.plan;
    party.absent = this.members.filter((one) => (one === member ? !isHere : party.absent.includes(one)));
    // Whoever is away only for being out of action is back once they are well.
    const away = kept.get(inFolder("absent", party.file)) ?? [];
    const isOut = (name) => this.party.members.some((one) => one.name === name && one.out);
    kept.set(inFolder("absent", party.file), party.absent.filter((one) => one === member || away.includes(one) || !isOut(one)));
    this.changed();
  }

  async #catchUp() {
    if (this.isSaving) return;
    const read = this.isOvertaken && !this.isEdited && (await this.#read().catch(() => null));
    if (read && !this.isEdited) {
      Object.assign(this, read);
      this.#tell("form");
    }
    this.asked = null;
    this.#tell("edit");
    await this.#check();
  }

  async #check() {
    try {
      if (!(await this.#learn())) return;
      const checked = this.isComplete ? await this.latest.ask("check-encounter", { plan: this.plan }) : false;
      if (checked === null) return;
      [this.checked, this.trouble] = [checked || null, null];
    } catch (error) {
      if (this.isNewGame && this.plan.books.length > 1 && error.findings?.length) {
        return this.undoably("The house rules do not go with this book, and have been taken off.", () => this.plan.books.splice(1));
      }
      this.trouble = error;
      if (!this.isRead) this.#tell("form");
      this.isRead = true;
    }
    this.#tell("checked");
  }

  /** Reads the book and the party, if they are new or may have changed. False if that was overtaken. */
  async #learn() {
    const { books, party } = this.plan;
    const asked = [[...books], party?.file];
    if (same(asked, this.asked)) return true;
    const members = party ? await this.latest.ask("members", { party: party.file }) : false;
    const offers =
      members !== null &&
      (await this.latest
        .ask("encounter-offers", { books: this.#with(members) })
        .catch(() => this.latest.ask("encounter-offers", { books })));
    if (!offers) return false;
    const isNews = !this.isRead || !same([offers, members || null], [this.offers, this.party]);
    Object.assign(this, { asked, offers, party: members || null, isRead: true });
    if (this.isNewGame) this.#dropStrangers();
    if (isNews) this.#tell("form");
    return true;
  }

  /** A party's own books bring their rosters too. */
  #with(members) {
    return [...new Set([...this.plan.books, ...(members?.books ?? [])])];
  }

  chooseGame(books) {
    this.plan.books = [...books, ...this.plan.books.slice(1).filter((one) => !books.includes(one))];
    this.isNewGame = true;
    this.changed();
  }

  /** What the new book has no place for. */
  #dropStrangers() {
    this.isNewGame = false;
    const { plan, offers } = this;
    const isKnown = ({ fields }) => Object.hasOwn(offers.roster, fields.from?.match(/^\w*/)[0]);
    if (groupsOf(plan).every(isKnown)) return;
    this.undoably("Those who are not in this book's roster have been taken out.", () => {
      for (const side of plan.sides) side.fighters = side.fighters.filter(isKnown);
      Object.assign(plan, { fight: {}, set: {} });
    });
  }

  /** `asCopy` leaves its file as it is. */
  async save(asCopy) {
    const sent = structuredClone(this.plan);
    this.isSaving = true;
    try {
      const { plan, version } = await call("save-encounter", { plan: sent, version: asCopy ? null : this.version });
      kept.set(inFolder("saved with", plan.file), { file: plan.party?.file, side: plan.sides[plan.party?.side]?.name });
      await refreshFolder();
      // Whatever was typed meanwhile stays, as a change to what has just been saved.
      const now = same(sent, this.plan) ? plan : { ...this.plan, file: plan.file, text: plan.text };
      this.form.clear();
      this.#name([["encounter", plan.file]]);
      keptInTab.set("encounter", this.pairs);
      Object.assign(this, { plan: now, base: structuredClone(plan), version });
      this.changed();
    } finally {
      this.isSaving = false;
    }
  }
}
