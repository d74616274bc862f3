// The form for one rule, made from its inputs. It edits a query in place.
import { adder, button, checkBox, field, h, menu, newId, prose, refill, same, textBox, words } from "./dom.js";
import { ruleMenu } from "./rule-menu.js";
import { Refusal } from "./server.js";
import { Suggestions } from "./suggestions.js";

const MOST_UNFOLDED = 5;
const LONGEST_IN_HALF_A_ROW = 12;
const NOTATION = { integer: "a whole number", number: "a number" };

function usualOf({ default: fallback, type }) {
  if (fallback === `${type}()`) return "none in particular";
  return /^[\w.]+$/.test(fallback) ? `${fallback} (usual)` : "as the rules have it";
}

export class QueryForm {
  element = h("div.query");
  #unfolded = new Map();

  /** The fighters that the GM has picked, who stay from one rule to the next. */
  #cast = new Map();

  /** `source()` names the books, as a job takes them. `onchange` is told whether the rule is another. */
  constructor(query, onchange, source, signal) {
    Object.assign(this, { query, onchange, source });
    this.suggestions = new Suggestions(query, source, () => (this.#draw(), this.onchange()), signal);
  }

  get rule() {
    return this.outline?.askable.find(({ name }) => name === this.query.what);
  }

  /** A new outline keeps all that was typed. What the first one needs and lacks is filled in. */
  show(outline) {
    const [isFirst, isSame] = [!this.outline, same(outline, this.outline)];
    this.outline = outline;
    if (isFirst && this.rule && this.#empty()) this.suggestions.fill();
    if (!isSame && this.query.what) this.#draw();
  }

  /** With `inputs`, the question is complete. Without, they are filled in. */
  choose(name, inputs) {
    Object.assign(this.query, { what: name ?? "2d6", inputs: new Map(inputs), of: "", given: "", vary: "", over: "", solve: "", chance: "" });
    this.suggestions.forget();
    if (this.rule && !inputs) {
      const roles = this.rule.inputs.filter(({ name: role, type }) => type === "fighter" && this.#cast.has(role));
      for (const { name: role } of roles) this.query.inputs.set(role, this.#cast.get(role));
      this.suggestions.fill();
    }
    this.#draw();
  }

  /** With no value, the input is taken out. */
  set(name, value) {
    if (value === undefined) this.query.inputs.delete(name);
    else this.query.inputs.set(name, value);
    this.#draw();
  }

  excuse(error) {
    return this.suggestions.excuse(error, this.source().books ?? []);
  }

  /** Throws for what the server need not be asked about. */
  checkFilled(...except) {
    const empty = this.#empty(except);
    if (empty) throw new Refusal({ message: "this needs a value", field: `in.${empty.name}` });
  }

  #empty(except = []) {
    const isGiven = (name) => [...this.query.inputs].some(([path, value]) => path.split(".")[0] === name && value.trim());
    return this.rule?.inputs.find(({ name, default: fallback }) => fallback === null && !except.includes(name) && !isGiven(name));
  }

  #draw() {
    const { rule, query } = this;
    const inputs = rule?.inputs ?? [];
    const isCast = ({ name, type }) => type === "fighter" && query.inputs.has(name);
    const needed = inputs.filter((input) => input.default === null || isCast(input));
    const switches = inputs.filter((input) => input.modifier);
    const optional = inputs.filter((input) => !needed.includes(input) && !input.modifier);
    const shown = needed.length + optional.length <= MOST_UNFOLDED ? [...needed, ...optional.splice(0)] : needed;
    const strays = [...query.inputs.keys()].filter((path) => !inputs.some(({ name }) => name === path.split(".")[0]));
    const constants = Object.keys(this.outline.constants);
    const isSet = (group) => group.some(({ name }) => [...query.inputs].some(([path, value]) => value && path.split(".")[0] === name));
    const drawn = (group) => group.map((input) => this.#input(input));
    refill(
      this.element,
      ruleMenu(this.outline, rule?.name, (name) => (this.choose(name), this.onchange(true))),
      rule ? rule.doc && h("p.doc", prose(rule.doc)) : this.#formula(),
      h("div.fields", drawn(shown), strays.map((path) => this.#extra(query.inputs, "in.", path))),
      switches.length > 0 && this.#fold("Modifiers", switches.length, switches.length <= MOST_UNFOLDED || isSet(switches), drawn(switches)),
      optional.length > 0 && this.#fold("More inputs", optional.length, isSet(optional), h("div.fields", drawn(optional))),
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
      if (map === this.query.inputs) this.suggestions.disown(name);
      this.onchange();
    };
  }

  /** Whatever was filled in to suit the last fighter is fitted to this one. */
  #recast(role) {
    return ({ target }) => {
      this.query.inputs.set(role, target.value);
      this.#cast.set(role, target.value);
      this.suggestions.disown(role);
      if (this.rule.section === "maneuvers") {
        for (const { name, type } of this.rule.inputs) if (type === "fighter") this.suggestions.disown(name);
        this.suggestions.fill();
      }
      this.onchange();
    };
  }

  /** The GM's own come first. */
  #choices({ type, choices }, value) {
    if (type === "boolean") return [...new Set(["true", "false", value].filter(Boolean))];
    const parties = this.outline.parties.filter(({ members }) => type === "fighter" && members.length);
    const own = Object.hasOwn(this.outline.fields, type) ? choices.filter((name) => this.outline.own.includes(name)) : [];
    const rest = choices.filter((name) => !own.includes(name));
    const isListed = !value || choices.includes(value) || parties.some(({ members }) => members.some(([key]) => key === value));
    const groups = [...parties.map(({ title, members }) => ({ group: title, options: members })), { group: "Your roster", options: own }];
    const isGrouped = parties.length > 0 || (own.length > 0 && rest.length > 0);
    return [...(isListed ? [] : [value]), ...(isGrouped ? [...groups, { group: "The book's roster", options: rest }] : choices)];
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
    const hasMenu = input.type === "boolean" || input.choices.length > 0 || (input.type === "fighter" && this.outline.parties.length > 0);
    const usual = ["", input.default === null ? "" : usualOf(input)];
    const events = input.type === "fighter" ? { onchange: this.#recast(input.name) } : { oninput };
    const control = hasMenu
      ? menu({ name, ...events }, [usual, ...this.#choices(input, value)], value)
      : textBox({ name, value, oninput, placeholder: input.default });
    const made = field(words(input.name), control, this.#hint(input));
    made.classList.toggle("wide", Math.max(value.length, input.default?.length ?? 0) > LONGEST_IN_HALF_A_ROW);
    if (!Object.hasOwn(this.outline.fields, input.type)) return made;
    const conditions = Object.keys(this.outline.conditions).filter((key) => this.outline.conditions[key] === input.type);
    const paths = [...Object.keys(this.outline.fields[input.type]), ...conditions].map((key) => `${input.name}.${key}`);
    const changed = [...inputs.keys()].filter((path) => path.startsWith(`${input.name}.`));
    const extras = changed.map((path) => this.#extra(inputs, "in.", path));
    return h("div.record.wide", made, extras, this.#adder(`Change a field of ${words(input.name)}`, inputs, "in.", paths));
  }

  #hint({ name, doc, type, min, max, choices }) {
    const lacking = type === "fighter" && this.rule.inputs.find((one) => one.type === type).name === name && this.#lacking();
    if (doc || lacking) return [prose(doc), lacking];
    if (type === "fighter") return "";
    if (type === "pool") return this.#poolHint();
    const bounds = [min !== null && `at least ${min}`, max !== null && `at most ${max}`].filter(Boolean);
    const what = Object.hasOwn(NOTATION, type) ? NOTATION[type] : type;
    return choices.length || type === "boolean" ? "" : bounds.join(", ") || what;
  }

  #lacking() {
    const parties = this.outline.parties.filter(({ others }) => others.length);
    return parties.map(({ others, books }) => ` To pick ${others.join(" or ")}, use the party’s own book: ${books.at(-1)}.`).join("");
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
      this.suggestions.disown(name);
      this.#draw();
      this.onchange();
    };
    const isSuggested = map === this.query.inputs && this.suggestions.made.has(name);
    const hint = isSuggested && (name.endsWith(".side") ? "This is the actor’s own side." : "Set so that this can be made.");
    const made = field(words(name).replaceAll(".", "’s "), control, hint, button("×", remove, "quiet.remove", { "aria-label": `Remove ${name}` }));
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
