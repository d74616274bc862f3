// What the fight is waiting for: an action, a reaction, a choice or a throw.
import { button, dialog, field, form, h, menu, prose, textBox, words } from "../parts/dom.js";
import { sentence } from "../parts/errors.js";
import { facesForm } from "../parts/faces.js";
import { OddsOutput } from "../parts/odds-panel.js";

const MOST_BUTTONS = 6;
// Each plays out a whole maneuver, which takes far longer than a rule.
const ROLLS_FOR_AN_ESTIMATE = 1000;

const spoken = (answer) => words(answer).replaceAll(/ (\S+?)=/g, " $1 ");

/** A yes or a no says nothing without the input's name, nor does a number among other values. */
function labelOf({ inputs }) {
  const given = Object.entries(inputs);
  const told = ([name, value]) => {
    if (["yes", "no"].includes(value)) return value === "yes" ? name : `no ${name}`;
    return given.length > 1 && /^-?\d/.test(value) ? `${name} ${value}` : value;
  };
  return words(given.map(told).join(", "));
}

const isBare = ({ options }) => !labelOf(options[0]);

export function questionView(table) {
  const { question, outcome } = table.board;
  if (!question) return h("section.card.outcome", h("h2", { tabindex: -1, "data-first": true }, `The fight is ${outcome}.`));
  const { kind, who, subject, so_far } = question;
  const title = {
    action: `${words(who)} is up${subject === "turn" ? "" : `, during ${words(subject)}`}`,
    reaction: `${words(who)} may react to ${spoken(subject)}`,
    choice: `${words(who)} chooses ${words(subject)}`,
    dice: `${words(who)} throws`,
  }[kind];
  const body = { dice, choice }[kind] ?? maneuvers;
  return h("section.card.question", { "aria-label": "Question" }, h("header", h("h2", title)), so_far && h("pre.so-far", so_far), body(table, question));
}

function dice(table, question) {
  const asking = facesForm(question.dice, (faces) => table.step("answer", [faces], asking), button("Throw them for me", () => table.step("answer", ["roll"])));
  return asking;
}

function choice(table, { groups, suggestion }) {
  const one = ({ answer }) => {
    const isSuggested = answer === suggestion;
    return button([words(answer), isSuggested && h("small", " suggested")], () => table.step("answer", [answer]), isSuggested ? "primary" : "", { "data-first": isSuggested });
  };
  return h("div.row", groups.flatMap(({ options }) => options).map(one));
}

function maneuvers(table, { kind, groups, suggestion, barred }) {
  const answer = (text) => () => table.step("answer", [text]);
  const offered = groups.filter(({ maneuver }) => maneuver);
  const suggested = offered.flatMap((group) => group.options.map((option) => ({ group, option }))).find(({ option }) => option.answer === suggestion);
  const passes = suggestion === "pass";
  const tile = (group) => {
    const { maneuver, doc, options } = group;
    const more = button(kind === "action" ? "Odds" : "More", () => openManeuver(table, group), "quiet.small", { "aria-label": `More about ${words(maneuver)}` });
    const one = (option) => button(labelOf(option), answer(option.answer), "small", { "aria-label": spoken(option.answer) });
    const picks = options.length <= MOST_BUTTONS ? options.map(one) : button(`Choose from ${options.length}…`, () => openManeuver(table, group), "small");
    if (isBare(group)) return h("li", button(words(maneuver), answer(options[0].answer), "small.name", { title: doc }), more);
    return h("li", h("strong", { title: doc }, words(maneuver)), h("div.row", picks), more);
  };
  const label = suggested ? [words(suggested.group.maneuver), labelOf(suggested.option)].filter(Boolean).join(": ") : spoken(suggestion);
  const bar = ([name, why]) => h("li", h("strong", words(name)), ` ${why}`);
  return [
    h(
      "div.row",
      !passes && button([sentence(label), h("small", " suggested")], answer(suggestion), "primary", { "data-first": true }),
      button(["Pass", passes && h("small", " suggested")], answer("pass"), passes ? "primary" : "", { "data-first": passes }),
    ),
    h("div", h("ul.maneuvers", offered.filter((group) => !isBare(group)).map(tile)), h("ul.maneuvers.bare", offered.filter(isBare).map(tile))),
    barred.length > 0 && h("details.fold", h("summary", "Barred", h("span.count", barred.length)), h("ul.barred", barred.map(bar))),
  ];
}

/** One maneuver in full: its doc, each of its inputs, and for an action its odds. */
function openManeuver(table, { maneuver, doc, options, open_inputs }) {
  const { kind, suggestion } = table.board.question;
  const first = options.find(({ answer }) => answer === suggestion) ?? options[0];
  const valuesOf = (name) => [...new Set(options.map(({ inputs }) => inputs[name]))].map((value) => [value, words(value)]);
  const controls = [
    ...Object.entries(first.inputs).map(([name, value]) => [menu({ name }, valuesOf(name), value)]),
    ...open_inputs.map(({ name, choices, type, default: usual, doc: hint }) => {
      const listed = type === "boolean" ? ["true", "false"] : choices;
      return [listed.length ? menu({ name }, [["", `${usual} (usual)`], ...listed]) : textBox({ name, placeholder: usual }), hint && prose(hint)];
    }),
  ];
  // An answer is split at its spaces, except inside brackets.
  const pair = ([{ name, value }]) => value.trim() && `${name}=${/\s/.test(value.trim()) ? `(${value})` : value.trim()}`;
  const answer = () => [maneuver, ...controls.map(pair)].filter(Boolean).join(" ");
  const closed = new AbortController();
  const output = new OddsOutput(() => box, closed.signal, ROLLS_FOR_AN_ESTIMATE);
  const of = textBox({ name: "of", placeholder: "all that changes" });
  const chart = () => kind === "action" && output.run("option-odds", () => ({ file: table.file, answer: answer(), of: of.value.trim() || null }));
  const asking = form(
    "stack",
    () => table.step("answer", [answer()], asking),
    doc && h("p.doc", prose(doc)),
    h("div.fields", { onchange: chart }, controls.map(([control, hint]) => field(words(control.name), control, hint))),
    h("div.row", h("button.primary", "Do it")),
  );
  const odds = kind === "action" && h("div.stack.ruled", form("stack", chart, field("Odds of", of, "A step, or a formula over the state after it. Press Enter.")), output.element);
  const box = dialog(sentence(words(maneuver)), table.signal, h("div.stack", asking, odds));
  box.addEventListener("close", () => closed.abort());
  table.addEventListener("change", () => box.close(), { signal: closed.signal });
  chart();
}
