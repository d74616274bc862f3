// The controls for a maneuver's inputs, on the table and beside its odds.
import { button, checkBox, field, form, h, menu, prose, refill, sentence, textBox, words } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { nameOf } from "./cards.js";
import { numbered } from "./keys.js";
import { oddsDialog } from "./odds.js";
import { Pick } from "./pick.js";

function pickedControl(pick, { name, type, values }) {
  const legal = pick.legalValues(name);
  if (type === "boolean") {
    const onchange = ({ target }) => pick.set(name, target.checked ? "yes" : "no");
    return checkBox(words(name), { name: `in ${name}`, checked: pick.values[name] === "yes", onchange });
  }
  const list = menu({ name: `in ${name}`, onchange: ({ target }) => pick.set(name, target.value) }, values, pick.values[name]);
  for (const option of [...list.options].filter(({ value }) => !legal.has(value))) {
    option.disabled = true;
    option.text += ` (${pick.maneuver.options.find(({ inputs }) => inputs[name] === option.value).barred})`;
  }
  return field(words(name), list);
}

function freeControl(pick, { name, type, choices, min, max, doc }, changed) {
  const usual = pick.optionWith()?.usual?.[name] ?? "";
  const value = pick.typed[name] ?? "";
  const keep = (text) => (pick.typed[name] = text);
  const common = { name: `in ${name}`, title: doc || null };
  if (type === "boolean") {
    const onchange = ({ target }) => (keep(String(target.checked)), changed());
    return checkBox(words(name), { ...common, checked: value ? value === "true" : usual === "yes", onchange });
  }
  const listed = type === "fighter" ? pick.table.board.fighters.map((one) => one.name) : choices;
  const events = { oninput: ({ target }) => keep(target.value), onchange: changed };
  if (listed.length) {
    const options = [["", usual ? words(usual) : "as usual"], ...listed.filter((one) => one !== usual).map((one) => [one, words(one)])];
    return field(words(name), menu({ ...common, ...events }, options, value));
  }
  const box = { ...common, ...events, value, placeholder: words(usual) };
  const isNumber = ["integer", "number"].includes(type);
  return field(words(name), isNumber ? h("input", { type: "number", step: type === "integer" ? 1 : "any", min, max, ...box }) : textBox(box));
}

/** For the inputs that are not settled by a click, and that have more than one way to go. */
function controls(pick, changed = () => {}) {
  const { picked, free, place_inputs } = pick.maneuver;
  const isOnGrid = Boolean(pick.table.board.map?.things);
  const byPlace = pick.place === "aim" || (pick.place && isOnGrid) ? place_inputs : [];
  const isSteered = pick.place === "move" && isOnGrid;
  const open = picked.filter((one) => one !== pick.last && !isSteered && pick.legalValues(one.name).size > 1);
  const all = [...open.map((one) => pickedControl(pick, one)), ...free.filter(({ name }) => !byPlace.includes(name)).map((one) => freeControl(pick, one, changed))];
  return all.length > 0 && h("div.inputs", all);
}

/** The question's place, while a maneuver is picked. */
export function pickView(table) {
  const { pick, board } = table;
  const { maneuver, last, place } = pick;
  const spot = board.map?.things ? "a square" : "a place";
  const wanted = place ? (last ? `${spot} or a fighter` : spot) : last && (pick.takesFighters ? "a target" : "one");
  const told = h("p.pointed", { role: "status" });
  const tell = () => (told.textContent = pick.pointed?.text ?? (pick.places?.every(({ barred }) => barred) ? "There is nowhere to pick." : ""));
  pick.addEventListener("point", tell);
  tell();
  const value = ([key, text], index) => {
    const option = pick.optionWith({ [last.name]: key });
    const isFirst = option === pick.optionWith();
    const attributes = { name: `pick ${key}`, disabled: !option || Boolean(option.barred), "data-first": isFirst, "data-among": "options", ...numbered(index) };
    const label = [h("span", sentence(last.type === "boolean" ? `${words(last.name)}: ${text}` : text)), option?.barred && h("small", option.barred)];
    return h("li.option", button(label, () => pick.make([option.answer]), isFirst ? "likeliest" : "", attributes));
  };
  // On a line, a distance may be typed in place of a click.
  const isMeasured = place === "move" && !last && !board.map.things;
  const submit = () => {
    if (!wanted || (isMeasured && pick.typed[maneuver.place_inputs[0]])) pick.make([pick.optionWith().answer]);
    else if (isMeasured) pick.point({}, "Type a distance, or click a place.");
    else table.focus();
  };
  const asking = form(
    "picking",
    submit,
    controls(pick),
    last && !pick.takesFighters && h("ul.options.choices", last.values.map(value)),
    pick.error && errorBox(pick.error),
    (place || pick.takesFighters) && told,
    h(
      "div.row.foot",
      h("button", { class: !wanted && "primary", name: "do it", hidden: Boolean(wanted) && !isMeasured, "data-first": !wanted }, "Do it"),
      button("Back", () => table.choose(null), "", { name: "back" }),
      button("Odds", () => openOdds(table, maneuver, pick), "odds-of", { name: "odds" }),
    ),
  );
  pick.fillsIn(asking);
  const heading = `${nameOf(board.question.who)}: ${wanted ? `${maneuver.title}. Pick ${wanted}` : pick.optionWith().text}`;
  // The heading holds the focus until the places are known.
  return [h("h2", { tabindex: -1, "data-first": Boolean(place) }, heading), maneuver.doc && h("p.doc", prose(maneuver.doc)), asking];
}

/** Starts from where `from`, the pick on the table, is pointing. */
export function openOdds(table, maneuver, from = null) {
  const pick = new Pick(table, maneuver, false);
  const given = from?.pointed?.place?.answers[0].split(" ").slice(1).map((pair) => pair.split("=")) ?? [];
  Object.assign(pick.values, from?.values, from?.pointed?.option?.inputs, Object.fromEntries(given.filter(([name]) => name in pick.values)));
  // A place is always written out, so that nothing is aimed at one that was not seen.
  const usual = maneuver.place_inputs.map((name) => [name, pick.optionWith().usual?.[name] ?? ""]);
  Object.assign(pick.typed, Object.fromEntries(usual), from?.typed, Object.fromEntries(given.filter(([name]) => !(name in pick.values))));
  const inputs = h("div.stack");
  const draw = () => (refill(inputs, controls(pick, chart), h("div.row", h("button.primary", { name: "do it" }, pick.optionWith().text))), chart());
  const asking = form("stack", () => pick.make([pick.optionWith().answer]), maneuver.doc && h("p.doc", prose(maneuver.doc)), inputs);
  pick.fillsIn(asking);
  const target = maneuver.picked.find(({ type }) => type === "fighter");
  const victim = () => table.board.question.at_stake ?? (target && pick.values[target.name]);
  const chart = oddsDialog(table, { title: maneuver.title, heading: asking, answer: () => pick.answer(), victim });
  pick.addEventListener("change", draw);
  draw();
}
