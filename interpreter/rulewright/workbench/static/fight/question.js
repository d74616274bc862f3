// What the fight is waiting for: an action, a reaction, a choice or a throw.
import { button, h, prose, words } from "../parts/dom.js";
import { tray } from "../parts/trace.js";
import { Aftermath } from "./aftermath.js";
import { stat } from "./cards.js";
import { afterTheThrow, diceView } from "./dice.js";
import { pickView } from "./inputs.js";
import { numbered } from "./keys.js";
import { openOddsOf } from "./odds.js";
import { optionsView } from "./options.js";

export function questionView(table) {
  const { question } = table.board;
  if (!question) return outcome(table);
  const { kind, text, so_far, working, left = [], roll } = question;
  const body = { dice: diceView, choice }[kind] ?? optionsView;
  const purse = left.length > 0 && h("p.left", h("span.hint", "Left: "), left.map(stat));
  const [heading, ...picking] = table.pick ? pickView(table) : [h("h2", text)];
  return h(
    "section.card.question",
    { "aria-label": "Question" },
    h("header", heading, purse),
    so_far && h("p.so-far-words", so_far),
    roll && h("div.spent-roll", roll.text && h("p", roll.text), tray(roll.trace)),
    table.pick ? picking : body(table, question),
    kind !== "dice" && !table.pick && afterTheThrow(table),
    working && h("details.fold", h("summary", "The working so far"), h("pre.so-far", { tabindex: 0 }, working)),
  );
}

function outcome(table) {
  table.aftermath ??= new Aftermath(table.file, table.signal, () => table.catchUp());
  const heading = h("h2", { tabindex: -1, "data-first": true }, `The fight is ${words(table.board.outcome)}.`);
  return h("section.card.outcome", heading, afterTheThrow(table), table.aftermath.shown());
}

function choice(table, { choices, suggestion, at_stake }) {
  // Where the choices are small numbers, each is its own key.
  const areDigits = choices.every(({ text }) => /^\d$/.test(text));
  const one = ({ answer, text }, index) => {
    const isSuggested = answer === suggestion;
    const attributes = { "data-first": isSuggested, "data-among": "options", ...(areDigits ? { "data-key": text } : numbered(index)) };
    const label = [h("span", text), isSuggested && h("small", " suggested")];
    return h("li.option", button(label, () => table.step("answer", [answer]), isSuggested ? "primary" : "", attributes));
  };
  const odds = at_stake && h("div.row.foot", button("Odds", () => openOddsOf(table, choices), "quiet.odds-of", { name: "odds" }));
  return [choices[0].doc && h("p.doc", prose(choices[0].doc)), h("ul.options.choices", choices.map(one)), odds];
}
