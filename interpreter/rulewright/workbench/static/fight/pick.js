// A maneuver that has been picked, and what is still to be said of it: its target, its place and its other inputs.
import { figure } from "../charts/figures.js";
import { words } from "../parts/dom.js";
import { clearErrors, placeErrors } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { nameOf } from "./cards.js";

const MOST_BUTTONS = 9;

const legal = (options) => options.filter(({ barred }) => !barred);

/** Whether a click on it is all that there is to say. */
export const isSimple = ({ options, picked, free, place }) =>
  !place && !free.length && legal(options).length === 1 && !picked.some(({ type }) => type === "fighter");

/** An answer is split at its spaces, except inside brackets and quotes. */
function spelt({ type }, text) {
  if (type === "text") return `"${text.replaceAll('"', "'")}"`;
  return /\s/.test(text) ? `(${text})` : text;
}

export class Pick extends EventTarget {
  /** What has been given for inputs that are not picked from a list. */
  typed = {};
  /** `{at, answers, barred, caught}`, once they are known. */
  places = null;
  /** The option or the place that has the focus or the pointer, and what there is to say of it. */
  pointed = null;

  /** Unless it `clicks`, every input has a control, as in a form. */
  constructor(table, maneuver, clicks = true) {
    super();
    Object.assign(this, { table, maneuver, values: { ...maneuver.options[0].inputs } });
    const { picked, place } = maneuver;
    this.place = clicks && table.board.map && place;
    const fighter = picked.find(({ type }) => type === "fighter");
    const listed = picked.find(({ name, values }) => this.legalValues(name).size > 1 && values.length <= MOST_BUTTONS);
    /** The input whose value is clicked last, which makes the maneuver. */
    this.last = clicks && this.place !== "aim" && (fighter ?? (!this.place && listed));
    this.takesFighters = Boolean(this.last && fighter) || this.place === "aim";
    if (this.place) this.ready = this.#findPlaces();
  }

  legalValues(name) {
    return new Set(legal(this.maneuver.options).map(({ inputs }) => inputs[name]));
  }

  /** The option that the controls come to, with these values in place of theirs. */
  optionWith(values = {}) {
    const wanted = Object.entries({ ...this.values, ...values });
    return this.maneuver.options.find(({ inputs }) => wanted.every(([name, value]) => inputs[name] === value));
  }

  /** The best legal option that has this value, and that alters the fewest controls. */
  #nearest(name, value) {
    const changes = ({ inputs }) => Object.keys(inputs).filter((one) => one !== this.last?.name && inputs[one] !== this.values[one]).length;
    return legal(this.maneuver.options)
      .filter(({ inputs }) => inputs[name] === value)
      .sort((one, other) => changes(one) - changes(other))[0];
  }

  set(name, value) {
    this.values = { ...(this.#nearest(name, value)?.inputs ?? this.values) };
    this.pointed = null;
    if (this.place === "aim") this.ready = this.#findPlaces();
    this.dispatchEvent(new Event("change"));
    if (this.table.pick === this) this.table.drawPlay();
  }

  async #findPlaces() {
    const { table } = this;
    const { answer } = this.optionWith();
    this.places = null;
    const found = await call("places", { file: table.file, answer }, { signal: table.signal }).catch((error) => error);
    if (table.pick !== this || answer !== this.optionWith().answer) return;
    [this.places, this.error] = Array.isArray(found) ? [found, null] : [[], found];
    const wasWaiting = document.activeElement.matches("[data-first]");
    table.drawPlay();
    if (wasWaiting || document.activeElement === document.body) table.focus();
  }

  /** With what has been typed, but for the inputs that `start` has already. */
  answer(start = this.optionWith().answer) {
    const given = this.maneuver.free.filter(({ name }) => this.typed[name]?.trim() && !start.includes(` ${name}=`));
    return [start, ...given.map((input) => `${input.name}=${spelt(input, this.typed[input.name].trim())}`)].join(" ");
  }

  /** The form that has its controls, and shows its errors. Bounds are left to the fight, as they may rest on the target. */
  fillsIn(form) {
    this.form = Object.assign(form, { noValidate: true });
  }

  async make(answers) {
    // A number box that holds something else reads as empty, which would pass for the usual value.
    const unread = [...this.form.elements].find((one) => one.validity.badInput);
    if (unread) return unread.reportValidity();
    clearErrors(this.form);
    if (await this.table.step("go", answers.map((one) => this.answer(one)), this.form)) return;
    // The fight puts a number that is out of bounds down to the book's line, but it was typed here.
    const beyond = [...this.form.elements].find(({ validity }) => validity.rangeOverflow || validity.rangeUnderflow);
    const refusal = this.form.querySelector(":scope > .error");
    if (!(beyond && refusal)) return;
    refusal.remove();
    placeErrors(this.form, { field: beyond.name, message: beyond.validity.rangeOverflow ? `at most ${beyond.max}` : `at least ${beyond.min}` });
  }

  point(at, text) {
    this.pointed = { ...at, text };
    this.dispatchEvent(new Event("point"));
  }

  /** In words, with the values that it would be made with, and whom it would catch. */
  describe({ text, usual = {}, caught, price }) {
    const amounts = this.place === "move" ? this.maneuver.place_inputs : [];
    const details = amounts.map((name) => `${this.typed[name] || usual[name] || "?"} ${words(name)}`);
    return `${[text, ...details].join(", ")}${price && !amounts.length ? `, for ${price}` : ""}.${catches(caught)}`;
  }

  placeAt(at) {
    return this.places?.find((place) => place.at.every((value, axis) => value === at[axis]));
  }

  where(at) {
    return this.table.board.map.axes.map((axis, index) => `${words(axis)} ${figure(at[index])}`).join(", ");
  }

  /** What a click on a place does: as `roleOf` in cards.js. */
  roleAt(at) {
    const place = this.placeAt(at);
    if (!place || place.barred) {
      const note = place?.barred ?? (this.places ? `That cannot be reached by ${this.maneuver.title}.` : "");
      return { act: () => this.point({}, note), isBarred: true, note };
    }
    const text = `${this.maneuver.title} ${this.place === "aim" ? "at" : "to"} ${this.where(at)}`;
    const told = `${text}.${catches(place.caught)}`;
    const isAimedFirst = () => this.place === "aim" && this.table.isTouched;
    const act = () => {
      if (!isAimedFirst() || (this.pointed?.isTapped && this.pointed.place === place)) return this.make(place.answers);
      this.table.changesScene();
      this.point({ place, isTapped: true }, `${told} Tap it again to do it.`);
    };
    const preview = () => this.pointed?.place === place || this.point({ place }, told);
    return { act, preview, isLit: true, text };
  }

  roleOf(sheet) {
    if (this.place === "aim") return this.roleAt(this.table.board.map.fighters[sheet.name] ?? []);
    const { name } = this.last;
    const option = this.optionWith({ [name]: sheet.name });
    if (option && !option.barred) {
      const isFirst = option === this.optionWith();
      return { act: () => this.make([option.answer]), preview: () => this.point({ option }, this.describe(option)), isLit: true, isFirst };
    }
    if (this.#nearest(name, sheet.name)) {
      const other = this.#nearest(name, sheet.name);
      const changed = this.maneuver.picked.filter((one) => one.name !== name && other.inputs[one.name] !== this.values[one.name]);
      const how = changed.map((one) => `${words(one.name)}: ${one.values.find(([value]) => value === other.inputs[one.name])[1]}`);
      return { act: () => (this.set(name, sheet.name), this.table.focus()), note: `Click to switch to ${how.join(", ")}.` };
    }
    const note = option?.barred ?? this.maneuver.options.find(({ inputs }) => inputs[name] === sheet.name)?.barred ?? this.#whyUnlisted(sheet);
    return { act: () => this.point({}, `${nameOf(sheet.name)}: ${note}`), isBarred: true, note };
  }

  /** The book gives no reason for leaving someone off a list, but it is often plain. */
  #whyUnlisted(sheet) {
    const { fighters, question } = this.table.board;
    const listed = fighters.filter(({ name }) => this.last.values.some(([value]) => value === name));
    const own = fighters.find(({ name }) => name === question.who)?.side;
    if (sheet.name === question.who) return "Not on themselves.";
    if (sheet.out && !listed.some(({ out }) => out)) return "They are out.";
    if (sheet.side === own && !listed.some(({ side }) => side === own)) return "They are on the same side.";
    return "Not one that it can be used on now.";
  }
}

const catches = (caught) => (caught ? ` It catches ${caught.map(nameOf).join(", ") || "nobody"}.` : "");
