// The odds with and without the draft. Until the GM asks a question of their own, it is one that shows the changes.
import { button, debounced, fill, h, refill, words, working } from "../parts/dom.js";
import { OddsOutput, chartForm, oddsControls } from "../parts/odds-panel.js";
import { QueryForm } from "../parts/query-form.js";
import { pairsOf, queryIn, rollArguments } from "../parts/query.js";
import { Latest } from "../parts/server.js";

const ELUSIVE = "If little moves here, the change may take another question, or a whole fight, to show. See “What it changes”, or try Simulate.";
const told = (name, value) => (value === "true" ? words(name) : `${words(name).replaceAll(".", "’s ")} = ${value}`);

export class BeforeAndAfter {
  #controls = h("div.odds-controls");
  #asked = h("span", "The question");
  #notice = h("div", { role: "status" });
  /** What has been switched on for the changes' sake, each with the value that it took the place of. */
  #switched = new Map();
  /** So that what the GM has switched off again stays off. */
  #offered = new Set();
  #isOwnChoice;
  #isElusive = false;
  #isDue = false;
  #draft = null;

  /** `record` is given the pairs that the address should hold. */
  constructor(params, record, signal) {
    const chartSoon = debounced(() => this.#chart(), 200, signal);
    const onchange = (isNewRule) => {
      this.#isOwnChoice = true;
      this.latest.stop();
      if (isNewRule) {
        fill(this.#controls, oddsControls(this.question));
        this.output.clear();
        this.#offered.clear();
        this.#switched.clear();
        this.#follow();
      } else chartSoon();
    };
    this.record = record;
    this.latest = new Latest(signal);
    this.question = new QueryForm(queryIn(params), onchange, () => this.#draft, signal);
    this.#isOwnChoice = params.has("what");
    this.output = new OddsOutput(() => this.element, signal);
    this.output.excuse = (error) => this.question.excuse(error);
    const asked = h("details.fold.asked", h("summary", this.#asked), h("div.stack", this.question.element, this.#controls));
    this.element = h("div.stack", asked, this.#notice, this.output.element);
    this.output.hold(working("Reading the book…"));
  }

  /** For when the text has changed, so that checking it need not wait for odds that are out of date. */
  pause() {
    this.#isDue = false;
    this.latest.stop();
    this.output.latest.stop();
  }

  hold(why) {
    this.#isDue = false;
    this.latest.stop();
    this.output.hold(h("p.notice", why));
  }

  /** `draft` has no errors, and is what `outline` came from. */
  show(outline, draft) {
    this.#draft = draft;
    this.question.show(outline);
    this.#isDue = true;
    this.refresh();
  }

  /** The work waits until it can be seen. */
  refresh() {
    if (this.#isDue && !this.element.hidden) this.#follow();
  }

  ask(formula) {
    this.question.choose(formula);
    this.question.onchange(true);
  }

  async #follow() {
    const { question } = this;
    this.#isDue = false;
    this.output.hold(working("Looking for what has changed…"));
    this.output.element.ariaBusy = "true";
    await question.suggestions.ready;
    const { what, inputs } = rollArguments(question.query);
    const asked = this.#isOwnChoice ? { what, inputs } : { what: null, inputs: {} };
    // Whatever is wrong with the question is told when its odds are asked for.
    const found = await this.latest.ask("telling", { ...this.#draft, ...asked }).catch(() => ({ what, inputs, switched: {} }));
    if (!found) return;
    this.#isElusive = found.is_elusive;
    if (!this.#isOwnChoice) {
      const rest = Object.entries(found.inputs).filter(([name]) => !Object.hasOwn(found.switched, name));
      question.choose(found.what || null, rest);
      this.#switched.clear();
      this.#offered.clear();
    }
    for (const [name, value] of Object.entries(found.switched).filter(([name]) => !this.#offered.has(name))) {
      this.#offered.add(name);
      this.#switched.set(name, { value, old: question.query.inputs.get(name) });
      question.set(name, value);
    }
    refill(this.#controls, oddsControls(question));
    this.#chart();
  }

  #switchBack() {
    for (const [name, { old }] of this.#switched) this.question.set(name, old);
    this.#isOwnChoice = true;
    this.element.querySelector("summary").focus();
    this.question.suggestions.fill();
  }

  #chart() {
    const { query } = this.question;
    const pairs = pairsOf(query).filter(([, value]) => value);
    this.record(this.#isOwnChoice ? pairs : []);
    const given = ([name, value]) => h("span.given", ` ${name.replace(/^(in|set)\./, "")}=${value}`);
    fill(this.#asked, h("strong", query.what), pairs.slice(1).map(given));
    for (const [name, { value }] of this.#switched) if (query.inputs.get(name) !== value) this.#switched.delete(name);
    const names = [...this.#switched].map(([name, { value }]) => told(name, value)).join(", ");
    const line = h("span", "Switched on, so that your change shows: ", h("strong", names), ".");
    fill(this.#notice, names && h("p.notice.switched", line, button("Switch off", () => this.#switchBack(), "small")));
    if (this.#isElusive && !this.#isOwnChoice) this.#notice.append(h("p.hint", ELUSIVE));
    if (this.#draft) chartForm(this.output, this.question);
  }
}
