// Roll and odds: a book, a rule's form, its roll and its charts.
import { addressOf, go, note } from "../parts/address.js";
import { button, card, debounced, field, fill, form, h, refill } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { OddsOutput, oddsControls, oddsRequest } from "../parts/odds-panel.js";
import { QueryForm } from "../parts/query-form.js";
import { pairsOf, queryIn } from "../parts/query.js";
import { Latest } from "../parts/server.js";
import { bookMenu, booksFor, isBook, onFiles } from "../parts/shelf.js";
import { Roller } from "./roller.js";

export function show(main, params, signal) {
  const books = booksFor(params);
  const named = (stack) => stack.map((book) => ["book", book]);
  const [picker, controls, trouble] = [h("div"), h("div.odds-controls"), h("div")];
  const output = new OddsOutput(() => main, signal);
  const outlines = new Latest(signal);

  const chart = () => {
    note([...named(books), ...pairsOf(question.query)]);
    output.run("odds", () => oddsRequest(question, { books }));
  };
  const chartSoon = debounced(chart, 200, signal);
  const question = new QueryForm(queryIn(params), (isNewRule) => {
    if (isNewRule) fill(controls, oddsControls(question));
    roller.outdate(isNewRule);
    output.element.ariaBusy = "true";
    chartSoon();
  });
  const roller = new Roller(question, books, main, signal);

  async function open() {
    refill(picker, field("Book", bookMenu(books, (stack) => go(addressOf("/roll", named(stack))))));
    try {
      const outline = await outlines.ask("outline", { books });
      if (!outline) return;
      fill(trouble);
      question.show(outline);
      refill(controls, oddsControls(question));
      chart();
    } catch (error) {
      fill(trouble, errorBox(error));
      output.hold();
    }
    actions.hidden = !question.outline;
  }

  const actions = h("div.actions", { hidden: true }, h("button.primary", "Roll"), button("Enter real dice", () => roller.askForDice()));
  main.append(
    h(
      "div.page.roll-page",
      h("h1.unseen", "Roll and odds"),
      form("card.asking", () => roller.roll(), picker, question.element, actions),
      h("div.stack.answers", trouble, roller.element, card("Odds", null, controls, output.element)),
    ),
  );
  output.hold(h("p.working", h("span.spinner"), "Reading the book…"));
  onFiles(isBook, open, signal);
  return open();
}
