// A grid on which fighters, and whatever else has a square, are put by clicking.
import { token } from "../fight/cards.js";
import { button, h, refill, words } from "../parts/dom.js";
import { countOf, fieldsOf, groupsOf } from "./plan.js";

const MOST_SQUARES = 60;
const LEAST = [12, 7];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const isAt =
  (spot) =>
  ({ at }) =>
    at.every((value, axis) => Math.round(value) === spot[axis]);
const kindWords = ({ sheet, values }) =>
  [words(sheet), ...Object.entries(values).map(([name, word]) => `${words(name)}: ${words(word)}`)].join(", ");

export class StartingGrid {
  element = h("div.stack.tight");
  /** A fighter's name, or the number of a kind of thing. */
  #held = null;
  #focus = null;
  #bounds = null;

  constructor(draft, onplace) {
    Object.assign(this, { draft, onplace });
    draft.addEventListener("checked", () => this.#draw());
  }

  #kindOf(thing) {
    const fits = (kind) => kind.field === thing.field && Object.entries(kind.values).every(([name, word]) => thing.values[name] === word);
    return this.draft.offers.things.findIndex(fits);
  }

  #hold(what) {
    this.#held = this.#held === what ? null : what;
    this.#draw();
  }

  #click(spot) {
    const { checked, plan, offers, members } = this.draft;
    const there = checked.fighters.find(isAt(spot));
    this.#focus = spot;
    if (there) return this.#hold(there.name);
    if (this.#held === null) return;
    // The map is from before a count that has not been accepted. A line for each of a huge one would freeze the page.
    if (groupsOf(plan).some((group) => countOf(group) > checked.fighters.length)) return;
    if (typeof this.#held === "number") this.#toggle(offers.things[this.#held], spot);
    else {
      const fields = fieldsOf(plan, this.#held, members);
      offers.places.forEach(({ name }, axis) => (fields[name] = String(spot[axis])));
      checked.fighters.find(({ name }) => name === this.#held).at = spot;
      this.#held = null;
    }
    this.#draw();
    this.draft.changed();
    this.onplace();
  }

  #toggle({ field, sheet, axes, values }, at) {
    const { checked, plan } = this.draft;
    const old = checked.things.find((thing) => thing.field === field && isAt(at)(thing));
    checked.things = checked.things.filter((thing) => thing !== old);
    const place = Object.fromEntries(axes.map((name, axis) => [name, at[axis]]));
    if (!old || this.#kindOf(old) !== this.#held) checked.things.push({ field, at, values: { ...place, ...values } });
    const written = (thing) =>
      `${sheet}(${Object.entries(thing.values)
        .map((pair) => pair.join("="))
        .join(", ")})`;
    plan.fight[field] = `[${checked.things
      .filter((thing) => thing.field === field)
      .map(written)
      .join(", ")}]`;
  }

  /** It only ever grows, so that no square moves from under the pointer. */
  #span(spots) {
    const grown = LEAST.map((least, axis) => {
      const values = spots.flatMap(({ at }) => [Math.round(at[axis]) - 1, Math.round(at[axis]) + 1]);
      const low = Math.min(...values);
      const fitted = [low, Math.max(...values, low + least - 1)];
      const [oldLow, oldHigh] = this.#bounds?.[axis] ?? fitted;
      const kept = [Math.min(oldLow, fitted[0]), Math.max(oldHigh, fitted[1])];
      return kept[1] - kept[0] < MOST_SQUARES ? kept : fitted;
    });
    if (grown.some(([low, high]) => high - low >= MOST_SQUARES)) return null;
    this.#bounds = grown;
    return grown.map(([low, high]) => Array.from({ length: high - low + 1 }, (_, index) => low + index));
  }

  #draw() {
    const { checked, offers } = this.draft;
    if (offers?.places.length !== 2) return refill(this.element);
    if (!checked?.fighters.length) return refill(this.element, h("p.doc", "The map appears once each side has someone."));
    const span = this.#span([...checked.fighters, ...checked.things]);
    if (!span) return refill(this.element, h("p.doc", "They are too far apart to draw. Give each one's place below."));
    if (typeof this.#held === "string" && !checked.fighters.some(({ name }) => name === this.#held)) this.#held = null;
    const [across, down] = span;
    if (!this.#focus?.every((value, axis) => span[axis].includes(value))) this.#focus = checked.fighters[0].at.map(Math.round);
    const brush = (kind, at) =>
      button([h(`span.thing.kind-${at % 4}`), kindWords(kind)], () => this.#hold(at), "small.brush", {
        name: `brush ${at}`,
        "aria-pressed": String(this.#held === at),
      });
    const ruler = (value) => h("span.ruler", { "aria-hidden": "true" }, String(value ?? ""));
    const squares = h(
      "div.squares",
      { role: "group", "aria-label": "Starting squares", style: { "--across": across.length }, onkeydown: (event) => this.#arrow(event) },
      [null, ...across].map(ruler),
      down.map((y) => [ruler(y), across.map((x) => this.#square([x, y]))]),
    );
    const scrolled = this.element.querySelector(".scroll")?.scrollLeft ?? 0;
    refill(
      this.element,
      h("div.row", h("p.doc.next-click", { role: "status" }, this.#prompt()), offers.things.map(brush)),
      h("div.scroll", squares),
    );
    this.element.querySelector(".scroll").scrollLeft = scrolled;
  }

  #prompt() {
    if (this.#held === null) return "Pick a fighter, and then their square.";
    return typeof this.#held === "number" ? "Pick squares to put it on, or to clear." : `Pick a square for ${words(this.#held)}.`;
  }

  #square(spot) {
    const { checked, offers, plan } = this.draft;
    const [fighters, thing] = [checked.fighters.filter(isAt(spot)), checked.things.find(isAt(spot))];
    const where = offers.places.map(({ name }, axis) => `${words(name)} ${spot[axis]}`).join(", ");
    const kind = thing && this.#kindOf(thing);
    const label = [...fighters.map(({ name }) => words(name)), thing && kindWords(offers.things[kind]), where].filter(Boolean).join(", ");
    const content = [
      h("span.unseen", label),
      thing && h(`span.thing.kind-${kind % 4}`),
      fighters.length > 0 && token({ sides: plan.sides.map(({ name }) => name.trim()), fighters: checked.fighters }, fighters[0]),
      fighters.length > 1 && h("small", { "aria-hidden": "true" }, `+${fighters.length - 1}`),
    ];
    const pressed = fighters.length > 0 && String(fighters[0].name === this.#held);
    const tabindex = `${spot}` === `${this.#focus}` ? 0 : -1;
    return button(content, () => this.#click(spot), "", { name: `square ${spot}`, title: label, tabindex, "aria-pressed": pressed });
  }

  #arrow(event) {
    if (!ARROWS[event.key]) return;
    event.preventDefault();
    const spot = event.target.name
      .slice("square ".length)
      .split(",")
      .map((value, axis) => Number(value) + ARROWS[event.key][axis]);
    const next = event.currentTarget.querySelector(`[name="square ${spot}"]`);
    if (!next) return;
    [event.target.tabIndex, next.tabIndex, this.#focus] = [-1, 0, spot];
    next.focus();
  }
}
