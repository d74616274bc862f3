// Roll and odds: a book, a rule's form, its roll and its charts.
import { shareButton } from "../files/shared.js";
import { addressOf, go, note } from "../parts/address.js";
import { button, card, debounced, field, fill, form, h, refill, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { OddsOutput, chartForm, oddsControls } from "../parts/odds-panel.js";
import { QueryForm } from "../parts/query-form.js";
import { pairsOf, queryIn } from "../parts/query.js";
import { Latest } from "../parts/server.js";
import { bookMenu, booksFor, isBook, onFiles } from "../parts/shelf.js";
import { carry } from "./carrying.js";
import { Roller } from "./roller.js";

/** The form of the book that has just been left for another. */
let left = null;

export function show(main, params, signal) {
  const books = booksFor(params);
  const named = (stack) => stack.map((book) => ["book", book]);
  const [picker, controls, trouble] = [h("div"), h("div.odds-controls"), h("div")];
  const output = new OddsOutput(() => main, signal);
  const outlines = new Latest(signal);
  const carried = h("div", { role: "status" });
  let from = left;
  left = null;

  const chart = () => {
    note([...named(books), ...pairsOf(question.query)]);
    chartForm(output, question);
  };
  const chartSoon = debounced(chart, 200, signal);
  const onchange = (isNewRule) => {
    if (isNewRule) {
      fill(controls, oddsControls(question));
      fill(carried);
      output.clear();
    }
    // A roll that stayed would be taken for this question's.
    roller.outdate();
    allowRolls(true);
    output.element.ariaBusy = "true";
    chartSoon();
  };
  const question = new QueryForm(queryIn(params), onchange, () => ({ books }), signal);
  const allowRolls = (can) => actions.querySelectorAll("button").forEach((one) => (one.disabled = !can));
  output.excuse = (error) => {
    const excuse = question.excuse(error);
    allowRolls(!excuse);
    return excuse;
  };
  const switchTo = (stack) => {
    left = question.outline && question;
    go(addressOf("/roll", [...named(stack), ...(left ? pairsOf(question.query) : [])]));
  };
  const roller = new Roller(question, books, main, signal);

  async function open() {
    refill(picker, field("Book", bookMenu(books, switchTo)));
    try {
      const outline = await outlines.ask("outline", { books });
      if (!outline) return;
      fill(trouble);
      const told = from && carry(question.query, from.outline, outline);
      if (from) question.suggestions.made = from.suggestions.made;
      fill(carried, told && h("p.notice.reading", told));
      from = null;
      question.show(outline);
      if (!question.query.what) question.choose(outline.main);
      roller.outdate();
      allowRolls(true);
      refill(controls, oddsControls(question));
      chart();
    } catch (error) {
      fill(trouble, errorBox(error));
      output.hold();
    }
    actions.hidden = !question.outline;
  }

  const whenFilled = (action) => () => question.suggestions.ready.then(action);
  const actions = h("div.actions", { hidden: true }, h("button.primary", "Roll"), button("Enter real dice", whenFilled(() => roller.askForDice())));
  const share = shareButton(() => ({ view: "/roll", books, question: pairsOf(question.query) }), signal, "small");
  main.append(
    h(
      "div.page.roll-page",
      h("h1.unseen", "Roll and odds"),
      form("card.asking", whenFilled(() => roller.roll()), picker, carried, question.element, actions),
      h("div.stack.answers", trouble, roller.element, card("Odds", share, controls, output.element)),
    ),
  );
  output.hold(working("Reading the book…"));
  onFiles((file) => isBook(file) || file.kind === "party", open, signal);
  return open();
}
