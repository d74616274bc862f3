// The odds of an option, in a dialog.
import { checkBox, dialog, field, form, h, menu, refill, textBox } from "../parts/dom.js";
import { OddsOutput } from "../parts/odds-panel.js";
import { nameOf } from "./cards.js";

// Each plays out a whole maneuver, which takes far longer than a rule.
const ROLLS_FOR_AN_ESTIMATE = 1000;

/** Kept from one option to the next, so that they can be compared. */
let asksWhetherOut = false;

/** Opens under `heading`, and gives a function that charts `answer()` afresh. `victim()` is whom it may drop, if anyone. */
export function oddsDialog(table, { title, heading, answer, victim, isEstimate = false }) {
  const closed = new AbortController();
  const output = new OddsOutput(() => box, closed.signal, ROLLS_FOR_AN_ESTIMATE);
  const of = textBox({ name: "of", placeholder: "all that changes" });
  const dropping = h("div");
  const chart = () => {
    const isAsked = asksWhetherOut && Boolean(victim());
    if (isAsked) of.value = `${victim()}.out`;
    const onchange = ({ target }) => ((asksWhetherOut = target.checked), (of.value = ""), chart());
    refill(dropping, victim() && checkBox(`Will ${nameOf(victim())} be out?`, { name: "drop", checked: isAsked, onchange }));
    const parameters = () => ({ file: table.file, answer: answer(), of: of.value.trim() || null });
    output.run("option-odds", parameters, isEstimate ? ROLLS_FOR_AN_ESTIMATE : null);
  };
  const chartTyped = () => ((asksWhetherOut = of.value.trim() === `${victim()}.out`), chart());
  const typed = form("stack", chartTyped, field("Odds of", of, "A step, or a formula over the state after it. Press Enter."));
  const box = table.opened(dialog(title, table.signal, h("div.stack", heading, h("div.stack.ruled", dropping, output.element, typed))));
  box.addEventListener("close", () => closed.abort());
  table.addEventListener("change", () => box.close(), { signal: closed.signal });
  return chart;
}

/** For answers that are no maneuver: passing, or those of a choice. */
export function openOddsOf(table, answers) {
  const { text, kind, suggestion, at_stake } = table.board.question;
  const list = menu({ name: "answer", onchange: () => chart() }, answers.map((one) => [one.answer, one.text]), answers.length > 1 ? suggestion : answers[0].answer);
  const chart = oddsDialog(table, {
    title: answers.length > 1 ? text : answers[0].text,
    heading: answers.length > 1 && field("Answer", list),
    answer: () => list.value,
    victim: () => at_stake,
    // A choice comes in the middle of a roll.
    isEstimate: kind === "choice",
  });
  chart();
}
