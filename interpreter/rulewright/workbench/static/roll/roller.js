// Rolls the form's query, with the computer's dice or real ones, asks what has to be asked, and explains the result.
import { button, card, checkBox, fill, h, words, working } from "../parts/dom.js";
import { clearErrors, errorBox, placeErrors } from "../parts/errors.js";
import { guardAgainstRepeats } from "../parts/once.js";
import { rollArguments } from "../parts/query.js";
import { Latest } from "../parts/server.js";
import { kept } from "../parts/storage.js";
import { traceTable, tray } from "../parts/trace.js";
import { askedView, told, trayOf } from "./asked.js";

const BY_THE_BOOK = "leave choices to the book";

export class Roller {
  #body = h("div.stack", { "aria-live": "polite" });
  #aside = h("span.hint");
  #explains = true;
  #isFull = false;
  /** The roll in hand: `{real_dice, seed}`; `given`, each answer so far with whether it was dice; and how many came `beforeChoices`. */
  #roll = null;
  #byTheBook = checkBox("Always leave choices to the book", {
    checked: kept.get(BY_THE_BOOK),
    onchange: ({ target }) => {
      kept.set(BY_THE_BOOK, target.checked || null);
      // The computer's dice are the same again. Real ones that followed a choice may no longer be the right ones.
      this.#ask(this.#roll.given.slice(0, this.#roll.beforeChoices));
    },
  });
  element = card("Roll", this.#aside, this.#body);

  constructor(form, books, root, signal) {
    Object.assign(this, { form, books, root, latest: new Latest(signal), changesScene: guardAgainstRepeats(signal) });
    this.element.hidden = true;
  }

  /** The form has changed, so what is shown is no longer its roll. */
  outdate() {
    this.latest.stop();
    this.element.hidden = true;
    fill(this.#body);
  }

  roll() {
    return this.#begin(false);
  }

  askForDice() {
    return this.#begin(true);
  }

  #begin(real_dice) {
    this.#roll = { real_dice, seed: null, given: [] };
    return this.#ask([]);
  }

  /** A refusal goes to `asking`, the form for dice. `recalled` is an entry to put back in the next one. */
  async #ask(given, { asking, recalled } = {}) {
    const { real_dice, seed } = this.#roll;
    const busy = working("Rolling…", button("Stop", () => this.outdate()));
    this.#body.querySelector(".working")?.remove();
    this.#body.append(busy);
    this.element.hidden = false;
    try {
      this.form.checkFilled();
      const how = { real_dice, seed, asks_choices: !this.#byTheBook.firstChild.checked, answers: given.map(({ text }) => text) };
      const answer = await this.latest.ask("roll", { books: this.books, ...rollArguments(this.form.query), ...how });
      if (!answer) return;
      clearErrors(this.element);
      const hadFocus = this.element.contains(document.activeElement);
      const wasOnTheBox = this.#byTheBook.contains(document.activeElement);
      Object.assign(this.#roll, { given, seed: answer.seed ?? seed, beforeChoices: answer.before_choices ?? given.length });
      if (answer.question) this.#prompt(answer.question, recalled);
      else this.#show(answer);
      const next = wasOnTheBox ? "label.check input" : answer.question ? "[data-first]" : hadFocus && ".result";
      if (next) this.#body.querySelector(next)?.focus({ preventScroll: true });
    } catch (error) {
      busy.remove();
      if (asking) return asking.refuse(error);
      if (given.length) this.#body.append(errorBox(error));
      else this.element.hidden = !fill(this.#body, placeErrors(this.root, error)).firstChild;
    }
    this.element.scrollIntoView({ block: "nearest" });
  }

  /** Takes back the last answer. A throw is put back in the box. */
  #wayBack() {
    const { given } = this.#roll;
    const last = given.at(-1);
    const back = () => {
      this.changesScene();
      this.#ask(given.slice(0, -1), { recalled: last.isDice && last.text !== "roll" && last.text });
    };
    return last && button(last.isDice ? "Correct that roll" : "Take back that choice", back, "quiet", { name: "correct" });
  }

  #prompt(question, recalled) {
    const { given } = this.#roll;
    const answer = (text) => {
      this.changesScene();
      return this.#ask([...given, { text, isDice: Boolean(form) }], { asking: form });
    };
    const { form, element } = askedView(question, answer, [this.#wayBack(), button("Cancel", () => this.outdate(), "quiet")]);
    const thrown = given.filter(({ isDice }) => isDice).map(({ text }) => text);
    fill(this.#aside, thrown.length > 0 && `thrown so far: ${thrown.join(" · ")}`);
    fill(this.#body, element, !form && this.#byTheBook);
    if (recalled) form?.recall(recalled);
  }

  #show(rolled) {
    const { result, answer, seed, notes, trace, short, events, before_choices } = rolled;
    const isShort = short && !this.#isFull;
    const lines = isShort ? short : trace;
    const swap = () => {
      this.#isFull = !this.#isFull;
      this.#show(rolled);
      this.#body.querySelector(".swap").focus();
    };
    const part = ([name, value]) => h("div", { class: value.length > 24 && "long" }, h("dt", words(name || "result")), h("dd", words(value)));
    const ontoggle = ({ target }) => events || (this.#explains = target.open);
    const steps = events?.flatMap((event) => event.trace) ?? lines;
    const explanation = steps.length > 0 && h("div.scroll.explanation", { tabindex: 0 }, traceTable(steps));
    fill(this.#aside, this.#roll.real_dice ? "real dice" : seed !== null && `seed ${seed}`);
    fill(
      this.#body,
      h("dl.result", { tabindex: -1 }, (isShort ? answer : result).map(part)),
      notes.map((note) => h("p.notice.reading", `Note: ${note}`)),
      events ? [told(events.filter(({ text }) => !result[0][1].includes(text))), trayOf(events)] : tray(trace),
      explanation && h("details.fold", { open: !events && this.#explains, ontoggle }, h("summary", "How it came about"), explanation),
      h("div.row", short && button(isShort ? "Show every step" : "Show only what decided it", swap, "quiet.swap"), this.#wayBack()),
      before_choices !== null && this.#byTheBook,
    );
  }
}
