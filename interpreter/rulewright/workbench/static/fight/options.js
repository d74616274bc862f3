// The maneuvers on offer: the few likeliest on the table, and all of them behind a search.
import { button, dialog, fill, h, prose, words } from "../parts/dom.js";
import { matching } from "../parts/search.js";
import { openOdds } from "./inputs.js";
import { numbered } from "./keys.js";
import { openOddsOf } from "./odds.js";
import { isSimple } from "./pick.js";

const FEW = 6;
const FEW_BESIDE_A_GRID = 4;

const take = (table, maneuver) => (isSimple(maneuver) ? table.step("answer", [maneuver.options[0].answer]) : table.choose(maneuver));

const titleOf = (maneuver) => (isSimple(maneuver) ? maneuver.options[0].text : `${maneuver.title}…`);

const oddsButton = (table, maneuver, before = () => {}) =>
  button("Odds", () => (before(), openOdds(table, maneuver)), "quiet.odds-of", { name: `odds ${maneuver.maneuver}`, "aria-label": `Odds of ${maneuver.title}` });

export function optionsView(table) {
  const { question, map } = table.board;
  const { maneuvers, barred, suggestion, roll } = question;
  const few = maneuvers.filter(({ is_unlikely }) => !is_unlikely).slice(0, map?.things ? FEW_BESIDE_A_GRID : FEW);
  const [first] = maneuvers;
  const suggested = first?.options.find(({ answer }) => answer === suggestion);
  // The suggestion has a button of its own where that saves a pick, and can say in full where it goes.
  const hasShortCut = suggested && !isSimple(first) && first.place !== "aim";
  const tile = (maneuver, index) => {
    const isSuggested = Boolean(suggested) && !hasShortCut && maneuver === first;
    const { price } = maneuver.options[0];
    const notes = [isSuggested && "suggested", (roll || question.kind === "reaction") && price].filter(Boolean).join(" · ");
    const attributes = { name: `do ${maneuver.maneuver}`, title: maneuver.doc || null, "data-first": isSuggested, "data-among": "options", ...numbered(index) };
    const label = [h("span", titleOf(maneuver)), notes && h("small", ` ${notes}`)];
    return h("li.option", button(label, () => take(table, maneuver), isSuggested ? "primary" : "", attributes), oddsButton(table, maneuver));
  };
  const answering = (label, answer, isFirst, attributes) =>
    button([label, isFirst && h("small", " suggested")], () => table.step("answer", [answer]), isFirst ? "primary" : "", {
      "data-first": isFirst,
      "data-among": "options",
      ...attributes,
    });
  const amounts = hasShortCut ? first.place_inputs.map((name) => `, ${suggested.usual[name] ?? "?"} ${words(name)}`) : [];
  const rest = [maneuvers.length > few.length && `${maneuvers.length - few.length} more`, barred.length > 0 && `${barred.length} barred`].filter(Boolean);
  return [
    h("ul.options", few.map(tile)),
    h(
      "div.row.foot",
      hasShortCut && answering([suggested.text, amounts], suggestion, true, { name: "suggestion" }),
      answering("Pass", "pass", suggestion === "pass", { name: "pass", "data-key": "p" }),
      question.at_stake && button("Odds of passing", () => openOddsOf(table, [{ answer: "pass", text: "Pass" }]), "quiet.odds-of", { name: "odds pass" }),
      button(["All options", rest.length > 0 && h("small", ` ${rest.join(", ")}`)], ({ pointerType }) => openAll(table, pointerType === "touch"), "quiet.all", { name: "all", "data-key": "/", "data-among": "options" }),
    ),
  ];
}

function openAll(table, isTouched) {
  const { maneuvers, barred } = table.board.question;
  const list = h("div.stack.all-options");
  const search = h("input", { type: "search", "aria-label": "Search the options", placeholder: "Search", oninput: () => draw() });
  const found = (all) => matching(all, search.value, ({ title, maneuver, doc }) => [`${title} ${maneuver}`, doc]);
  const legal = (maneuver) => {
    const { price } = maneuver.options[0];
    const label = [h("span", titleOf(maneuver), price && h("small", ` ${price}`)), maneuver.doc && h("small", " ", prose(maneuver.doc))];
    return h("li.option", button(label, () => (box.close(), take(table, maneuver))), oddsButton(table, maneuver, () => box.close()));
  };
  const draw = () => {
    const [open, shut] = [found(maneuvers), found(barred)];
    fill(
      list,
      h("ul.options", open.map(legal)),
      shut.length > 0 && [h("h3", "Barred"), h("ul.barred", shut.map(({ title, why }) => h("li", h("strong", title), ` ${why}`)))],
      open.length + shut.length === 0 && h("p.notice", "Nothing on offer has those words."),
    );
  };
  const onkeydown = (event) => {
    const buttons = [search, ...list.querySelectorAll(".option > :first-child")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") box.close();
    else if (step) buttons[buttons.indexOf(event.target) + step]?.focus();
    // Words that name only a barred maneuver must not make another, whose doc happens to have them.
    else if (event.key === "Enter" && event.target === search) buttons[1]?.[isNamed(buttons[1]) ? "click" : "focus"]();
    else return;
    event.preventDefault();
  };
  const isNamed = (one) => search.value.trim() && one.firstChild.firstChild.textContent.toLowerCase().includes(search.value.trim().toLowerCase());
  const box = table.opened(dialog("All options", table.signal, h("div.stack", { onkeydown }, search, list)));
  const close = () => box.close();
  table.addEventListener("change", close, { once: true });
  draw();
  // On a tablet, the focus would bring up a keyboard over the list.
  if (!isTouched) search.focus();
}
