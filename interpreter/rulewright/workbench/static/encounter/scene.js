// Where everyone starts, and the other settings that the book's fights have.
import { figure } from "../charts/figures.js";
import { field, h, prose, refill, textBox, words } from "../parts/dom.js";
import { countOf, identifier } from "./plan.js";
import { boundField, fold, givenFields } from "./settings.js";
import { StartingGrid } from "./starting-grid.js";

export class Scene {
  #boxes = h("div.stack");
  #opened = new Set();
  #places = h("div.fields");

  constructor(draft) {
    this.draft = draft;
    this.grid = new StartingGrid(draft, () => this.#drawPlaces());
    this.element = h("div.stack", this.grid.element, this.#boxes);
    draft.addEventListener("form", () => this.#draw());
    draft.addEventListener("checked", () => (this.#places.contains(document.activeElement) ? this.#showUsual() : this.#drawPlaces()));
    this.#draw();
  }

  #draw() {
    const { draft } = this;
    const { plan, offers } = draft;
    if (!offers) return;
    const distances = offers.constants.filter(({ name }) => offers.distances.includes(name));
    const shown = offers.fight.map(({ name }) => name);
    const rounds = textBox({ name: "rounds", value: plan.rounds, placeholder: "100", inputmode: "numeric" });
    rounds.addEventListener("input", () => ((plan.rounds = rounds.value), draft.changed(false)));
    const others = Object.keys(plan.set).filter((name) => !offers.distances.includes(name));
    const usual = [
      distances.map((one) => boundField(draft, plan.set, one, "set")),
      offers.fight.map((one) => boundField(draft, plan.fight, one, "fight")),
    ];
    this.#drawPlaces();
    refill(
      this.#boxes,
      usual.flat().length > 0 && h("div.fields.roomy", usual),
      offers.places.length > 0 &&
        fold(this.#opened, "places", "Each one's place", offers.places[0].doc && h("p.hint", prose(offers.places[0].doc)), this.#places),
      fold(
        this.#opened,
        "more",
        ["Rulings for this fight", h("span.count", others.map(words).join(", "))],
        givenFields(draft, plan.set, offers.constants, "set", "Change a constant", offers.distances),
        givenFields(draft, plan.fight, [], "fight", "", [...shown, ...offers.things.map((kind) => kind.field)]),
        field("The most rounds to play", rounds),
      ),
    );
  }

  #drawPlaces() {
    const { draft } = this;
    const { plan, offers } = draft;
    const boxes = (prefix, name, first, given, set) =>
      offers.places.map((axis) => {
        const oninput = ({ target }) => (set(axis.name, target.value), draft.changed(false));
        const control = textBox({ name: `${prefix}.${axis.name}`, value: given[axis.name] ?? "", "data-of": first, oninput });
        return field(offers.places.length > 1 ? `${words(name)}, ${words(axis.name)}` : words(name), control);
      });
    const member = (at) => (name, row) => {
      const written = plan.sides[at].fighters.find((one) => one.name === name)?.fields;
      const set = (axis, text) => ((plan.party.places[name] ??= {})[axis] = text);
      return boxes(`fighter.${at}.${row}`, name, identifier(name), { ...written, ...plan.party.places[name] }, set);
    };
    const group = ([one, prefix]) => {
      const set = (axis, text) => (text ? (one.fields[axis] = text) : delete one.fields[axis]);
      return boxes(prefix, one.name, identifier(one.name) + (countOf(one) > 1 ? "_1" : ""), one.fields, set);
    };
    const side = (_, at) => [at === plan.party?.side && draft.here.map(member(at)), draft.linesOn(at).map(group)];
    if (offers) refill(this.#places, plan.sides.map(side));
    this.#showUsual();
  }

  /** An empty box shows where the book has put them. */
  #showUsual() {
    const { checked, offers } = this.draft;
    [...this.#places.querySelectorAll("input")].forEach((box, index) => {
      const at = checked?.fighters.find(({ name }) => name === box.dataset.of)?.at[index % offers.places.length];
      box.placeholder = at === undefined ? "" : figure(at);
    });
  }
}
