// The form for one rule, made from its inputs. It edits a query in place.
import { adder, button, checkBox, field, h, menu, newId, prose, refill, textBox, words } from "./dom.js";
import { Refusal } from "./server.js";

const ANY_FORMULA = "(formula)";
const MOST_UNFOLDED = 5;
const LONGEST_IN_HALF_A_ROW = 12;
const NOTATION = { integer: "a whole number", number: "a number" };

export class QueryForm {
  element = h("div.query");
  #unfolded = new Map();

  constructor(query, onchange) {
    Object.assign(this, { query, onchange });
  }

  get rule() {
    return this.outline?.askable.find(({ name }) => name === this.query.what);
  }

  /** A new outline keeps all that was typed. */
  show(outline, first = outline.main) {
    const isSame = this.outline && JSON.stringify(outline) === JSON.stringify(this.outline);
    this.outline = outline;
    if (!this.query.what) this.choose(first);
    else if (!isSame) {
      if (!this.query.inputs.size) this.#suggest();
      this.#draw();
    }
  }

  choose(name) {
    Object.assign(this.query, { what: name ?? "2d6", inputs: new Map(), of: "", given: "", vary: "", over: "" });
    this.#suggest();
    this.#draw();
  }

  /** Throws for what the server need not be asked about. */
  checkFilled(except) {
    const isEmpty = ({ name, default: fallback }) =>
      fallback === null && name !== except && ![...this.query.inputs].some(([path, value]) => path.split(".")[0] === name && value.trim());
    const empty = this.rule?.inputs.find(isEmpty);
    if (empty) throw new Refusal({ message: "this needs a value", field: `in.${empty.name}` });
  }

  #suggest() {
    for (const pair of Object.entries(this.rule?.sample ?? {})) this.query.inputs.set(...pair);
  }

  #draw() {
    const { rule, query } = this;
    const inputs = rule?.inputs ?? [];
    const needed = inputs.filter((input) => input.default === null);
    const switches = inputs.filter((input) => input.modifier);
    const optional = inputs.filter((input) => input.default !== null && !input.modifier);
    const shown = needed.length + optional.length <= MOST_UNFOLDED ? [...needed, ...optional.splice(0)] : needed;
    const strays = [...query.inputs.keys()].filter((path) => !inputs.some(({ name }) => name === path.split(".")[0]));
    const constants = Object.keys(this.outline.constants);
    const isSet = (group) => group.some(({ name }) => query.inputs.get(name));
    refill(
      this.element,
      field("Rule", this.#ruleMenu()),
      rule ? rule.doc && h("p.doc", prose(rule.doc)) : this.#formula(),
      h("div.fields", shown.map((input) => this.#input(input)), strays.map((path) => this.#extra(query.inputs, "in.", path))),
      switches.length > 0 && this.#fold("Modifiers", switches.length, switches.length <= MOST_UNFOLDED || isSet(switches), switches.map((input) => this.#input(input))),
      optional.length > 0 && this.#fold("More inputs", optional.length, isSet(optional), h("div.fields", optional.map((input) => this.#input(input)))),
      constants.length > 0 &&
        this.#fold(
          "Rulings",
          constants.length,
          query.constants.size > 0,
          [...query.constants.keys()].map((name) => this.#extra(query.constants, "set.", name, this.outline.constants[name])),
          this.#adder("Try another value for a constant", query.constants, "set.", constants),
        ),
    );
  }

  #ruleMenu() {
    const names = (test) => this.outline.askable.filter(test).map(({ name }) => name).sort();
    const options = [
      { group: "Rules that throw dice", options: names((one) => one.chance) },
      { group: "Other rules", options: names((one) => one.section === "rules" && !one.chance) },
      { group: "Maneuvers", options: names((one) => one.section === "maneuvers") },
      [ANY_FORMULA, "Any formula…"],
    ];
    const onchange = ({ target }) => {
      this.choose(target.value === ANY_FORMULA ? null : target.value);
      this.onchange(true);
    };
    return menu({ name: "rule", onchange }, options, this.rule?.name ?? ANY_FORMULA);
  }

  #formula() {
    const oninput = ({ target }) => {
      this.query.what = target.value;
      this.onchange();
    };
    return field("Formula", textBox({ name: "formula", value: this.query.what, oninput }), "Such as 4d6kh3, or a rule with its inputs in brackets.");
  }

  #fold(title, count, isOpen, ...children) {
    const onclick = () => this.#unfolded.set(title, !fold.open);
    const summary = h("summary", { onclick }, title, h("span.count", count));
    const fold = h("details.fold", { open: this.#unfolded.get(title) ?? isOpen }, summary, h("div.stack", children));
    return fold;
  }

  #setter(map, name, read = (control) => control.value) {
    return ({ target }) => {
      map.set(name, read(target));
      this.onchange();
    };
  }

  #input(input) {
    const { inputs } = this.query;
    const [name, value] = [`in.${input.name}`, inputs.get(input.name) ?? ""];
    if (input.type === "boolean" && [null, "false"].includes(input.default) && ["", "true", "false"].includes(value)) {
      const off = input.default === null ? "false" : "";
      const onchange = this.#setter(inputs, input.name, (box) => (box.checked ? "true" : off));
      return h("div.wide", { "data-field": name }, checkBox(words(input.name), { name, checked: value === "true", onchange }, prose(input.doc)));
    }
    const oninput = this.#setter(inputs, input.name);
    const choices = input.type === "boolean" ? ["true", "false"] : input.choices;
    const usual = ["", input.default === null ? "" : `${input.default} (usual)`];
    const control = choices.length
      ? menu({ name, oninput }, [usual, ...new Set([...choices, value].filter(Boolean))], value)
      : textBox({ name, value, oninput, placeholder: input.default });
    const made = field(words(input.name), control, this.#hint(input));
    made.classList.toggle("wide", Math.max(value.length, input.default?.length ?? 0) > LONGEST_IN_HALF_A_ROW);
    if (!Object.hasOwn(this.outline.fields, input.type)) return made;
    const paths = Object.keys(this.outline.fields[input.type]).map((key) => `${input.name}.${key}`);
    const changed = [...inputs.keys()].filter((path) => path.startsWith(`${input.name}.`));
    const extras = changed.map((path) => this.#extra(inputs, "in.", path));
    return h("div.record.wide", made, extras, this.#adder(`Change a field of ${words(input.name)}`, inputs, "in.", paths));
  }

  #hint({ doc, type, min, max, choices }) {
    if (doc) return prose(doc);
    if (type === "pool") return this.#poolHint();
    const bounds = [min !== null && `at least ${min}`, max !== null && `at most ${max}`].filter(Boolean);
    const what = Object.hasOwn(NOTATION, type) ? NOTATION[type] : type;
    return choices.length || type === "boolean" ? "" : bounds.join(", ") || what;
  }

  #poolHint() {
    const dice = Object.entries(this.outline.dice);
    const letters = dice.map(([, aliases]) => aliases.find((alias) => alias.length === 1)).filter(Boolean);
    if (letters.length > 1) return `dice, such as 2${letters[0]}1${letters[1]}`;
    return `dice, such as 3${dice[0]?.[0] ?? "d6"}+1`;
  }

  /** A value that was added to the form, and can be taken off it again. */
  #extra(map, prefix, name, placeholder) {
    const control = textBox({ name: prefix + name, value: map.get(name), placeholder, oninput: this.#setter(map, name) });
    const remove = () => {
      map.delete(name);
      this.#draw();
      this.onchange();
    };
    const made = field(words(name), control, "", button("×", remove, "quiet.remove", { "aria-label": `Remove ${name}` }));
    made.classList.add("wide", "removable");
    return made;
  }

  #adder(label, map, prefix, names) {
    const add = (name) => {
      map.set(name, "");
      this.#draw();
      this.element.querySelector(`[name="${CSS.escape(prefix + name)}"]`).focus();
    };
    return adder(label, names.filter((name) => !map.has(name)), add);
  }
}

/** A text box that offers some words. */
export function suggesting(attributes, suggestions) {
  const list = h("datalist", { id: newId() }, suggestions.map((value) => h("option", { value })));
  return [textBox({ ...attributes, list: list.id }), list];
}
