// The form for one record, drawn from its sheet. Each change is tried out, and what follows from it is shown.
import { debounced, fill, h, sentence, textBox, words } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { plainField, refresh } from "./controls.js";
import { conditionsField, heldField } from "./gear.js";
import { Place } from "./places.js";

const TITLES = {
  gear: "Gear",
  totals: "Worked out",
  state: "Present state",
  more: "More",
  quiet: "Book-keeping",
  other: "Not on this sheet",
};
const SEARCH_FROM = 16;
const NO_TRIAL = { shown: {}, held: {}, errors: {}, notes: {} };

export class RecordForm {
  trial = NO_TRIAL;
  /** What a save was refused for, until the next change. */
  refusals = {};
  isJudged = false;
  /** The paths of the held records whose fields are showing. */
  opened = new Set();
  putAside = new Map();
  trouble = h("div");
  #body = h("div.stack.record-groups");
  #nothing = h("p.hint", { hidden: true, role: "status" }, "No field matches.");
  #edits = 0;
  #isTrying = false;

  /**
   * `asking` gives the rest of the request that tries it out. With `isState`, it has only what play changes.
   * `makeEntry` takes a sheet, and gives the name of a new roster entry, or null.
   */
  constructor({ sheets, sheet, record, asking, isState, makeEntry, onchange }, signal) {
    Object.assign(this, { sheets, record, asking, isState, makeEntry, onchange, signal });
    this.top = new Place(
      this,
      sheet,
      "",
      () => this.record,
      () => this.record,
    );
    this.trySoon = debounced(() => this.tryOut(), 250, signal);
    const count = Object.values(sheets[sheet].fields).filter((field) => !sheets[field.of]?.is_condition).length;
    const search = {
      type: "search",
      "aria-label": "Find a field",
      placeholder: `Find among ${count} fields`,
      oninput: () => this.#filter(),
    };
    this.search = textBox({ ...search, hidden: isState || count < SEARCH_FROM, onkeydown: (event) => this.#leaveSearch(event) });
    this.element = h("div.stack", this.#body, this.#nothing);
  }

  get errors() {
    return { ...this.trial.errors, ...this.refusals };
  }

  errorAt(path) {
    return [this.refusals, this.trial.errors].find((errors) => Object.hasOwn(errors, path))?.[path];
  }

  draw() {
    fill(this.#body, this.groupsOf(this.top));
    this.#filter();
  }

  changed() {
    this.#edits++;
    this.refusals = {};
    this.#body.ariaBusy = "true";
    // A control may still be changing what `Place` has just handed it.
    queueMicrotask(() => (this.onchange(), refresh(this.root)));
    this.trySoon();
  }

  /** After a list has lost an item, what was known of the others is under the wrong numbers. */
  forget(path) {
    const others = (known) => Object.fromEntries(Object.entries(known).filter(([key]) => !key.startsWith(`${path}.`)));
    this.trial = Object.fromEntries(Object.entries(this.trial).map(([key, known]) => [key, others(known)]));
    this.opened = new Set([...this.opened].filter((key) => !key.startsWith(`${path}.`)));
  }

  get root() {
    return this.element.closest("form") ?? this.element;
  }

  /** One at a time, since the process that answers keeps the book in memory, and a try cannot stop half way. */
  async tryOut() {
    if (this.#isTrying || this.signal.aborted) return;
    const edits = this.#edits;
    this.#isTrying = true;
    try {
      const trial = await call("try-record", { ...this.asking(), sheet: this.top.sheet, record: this.record });
      if (edits === this.#edits) [this.trial, this.#body.ariaBusy] = [trial, null];
      this.showErrors();
    } catch (error) {
      fill(this.trouble, errorBox(error));
    }
    this.#isTrying = false;
    if (edits !== this.#edits) await this.tryOut();
  }

  /** Those that no field can be found for go beside the buttons. */
  showErrors() {
    refresh(this.root);
    const isPlaced = (path) => path && this.root.querySelector(`[data-path="${CSS.escape(path)}"]`);
    const rest = Object.entries(this.errors).filter(([path]) => !isPlaced(path) && this.#body.firstChild);
    fill(
      this.trouble,
      rest.map(([path, message]) => errorBox({ message: path ? `${words(path)}: ${message}` : message })),
      !rest.length && Object.keys(this.refusals).length > 0 && h("p.notice", "Not saved yet: see what is marked above."),
    );
  }

  refuse(errors) {
    [this.refusals, this.isJudged, this.search.value] = [errors, true, ""];
    // The last try may be from before a field was mended.
    this.trial = { ...this.trial, errors: {} };
    this.#filter();
    this.showErrors();
    const notes = [...this.root.querySelectorAll(".field-error")];
    for (const note of notes) for (let fold = note; (fold = fold.parentElement.closest("details"));) fold.open = true;
    if (!notes.length) return;
    // A field's first control may be its Reset, which is hidden while it has no value.
    const field = notes[0].parentElement;
    (field.querySelector("input, select, textarea") ?? field.querySelector("button:not([hidden])"))?.focus({ preventScroll: true });
    notes[0].scrollIntoView({ block: "center" });
  }

  #grouped(sheet) {
    const { groups, fields } = this.sheets[sheet];
    if (!this.isState || this.sheets[sheet].is_condition) return groups;
    const named = (...titles) => groups.filter(([title]) => titles.includes(title)).flatMap(([, names]) => names);
    const changing = named("state", "main", "more").filter((name) => fields[name].changes && fields[name].kind !== "sheet");
    const first = changing.filter((name) => fields[name].is_status || named("state").includes(name));
    const all = [
      ["main", first],
      ["conditions", named("conditions")],
      ["Also changed in play", changing.filter((name) => !first.includes(name))],
      ["gear", named("gear")],
    ];
    return all.filter(([, names]) => names.length);
  }

  hasFields(sheet) {
    return this.#grouped(sheet).length > 0;
  }

  groupsOf(place) {
    const { fields } = place.layout;
    const strays = Object.keys(place.peek().values).filter((name) => !Object.hasOwn(fields, name) && name !== "doc");
    const groups = new Map([...this.#grouped(place.sheet), ["other", strays]].map(([title, names]) => [title, [...names]]));
    const conditions = groups.get("conditions") ?? [];
    const conditionsGo = this.isState ? "conditions" : groups.has("state") ? "state" : "conditions";
    const one = (name) => {
      const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
      const element = field?.kind === "sheet" && !field.is_fixed ? heldField(place, name, field) : plainField(place, name, field);
      element.dataset.words = words([name, ...(field?.aliases ?? []), field?.doc ?? ""].join("\n")).toLowerCase();
      return element;
    };
    return [...groups].map(([key, names]) => {
      const own = key === "conditions" ? [] : names.map(one);
      if (key === conditionsGo && conditions.some((name) => fields[name].changes || place.own(name))) {
        own.push(conditionsField(place, conditions));
        own.at(-1).dataset.words = words(["conditions", ...conditions].join("\n")).toLowerCase();
      }
      return own.length > 0 && this.#group(place, key, names, h("div.record-fields", own));
    });
  }

  #group(place, key, names, grid) {
    if (key === "main" || (key === "conditions" && this.isState) || place.layout.is_condition) return h("div.record-group", grid);
    const isUsual = key === "other" || (!place.prefix && (this.isState || ["gear", "totals"].includes(key)));
    const given = names.filter((name) => place.own(name) !== undefined);
    const title = key === "conditions" ? TITLES.state : (TITLES[key] ?? sentence(key));
    const sample =
      key === "conditions" ? "" : words(names.slice(0, 4).join(", ")) + (names.length > 4 ? `, and ${names.length - 4} more` : "");
    return h("details.fold.record-group", { open: isUsual || given.length > 0 }, h("summary", title, h("span.count", sample)), grid);
  }

  #filter() {
    const sought = words(this.search.value).trim().toLowerCase();
    for (const group of this.#body.children) {
      const fields = [...group.querySelector(".record-fields").children];
      for (const field of fields) field.hidden = !field.dataset.words?.includes(sought) && Boolean(sought);
      group.hidden = fields.every((field) => field.hidden);
      if (sought && group.open === false) [group.open, group.dataset.sought] = [true, "yes"];
      if (!sought && group.dataset.sought) [group.open, group.dataset.sought] = [Boolean(group.querySelector(".own")), ""];
    }
    this.#nothing.hidden = !sought || [...this.#body.children].some((group) => !group.hidden);
  }

  /** Enter goes to the field whose name fits best, and saves nothing. */
  #leaveSearch(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const sought = words(this.search.value).trim().toLowerCase();
    const found = [...this.#body.querySelectorAll(":scope > * > .record-fields > :not([hidden])")];
    const tests = [(text) => text.split("\n").includes(sought), (text) => text.startsWith(sought), () => true];
    const best = tests.map((test) => found.find((field) => test(field.dataset.words ?? ""))).find(Boolean);
    best?.querySelector("input, select")?.focus();
  }
}
