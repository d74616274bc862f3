// Picks a rule, a maneuver, a table or "any formula". A long menu can be searched, by name and by what its book says of each.
import { button, field, fill, h, menu, prose, textBox } from "./dom.js";
import { matching } from "./search.js";

const ANY_FORMULA = "(formula)";
const MOST_UNSEARCHED = 15;
const MOST_FOUND = 8;

function matches(outline, typed) {
  const inOrder = outline.menu.flatMap(({ options }) => options).map((name) => outline.askable.find((one) => one.name === name));
  const tables = outline.entries.filter(({ section }) => section === "tables").map(({ name, doc }) => ({ name: outline.tables[name], doc }));
  return typed.trim() ? matching([...inOrder, ...tables], typed, ({ name, doc }) => [name, doc]) : [];
}

function finder(outline, pick) {
  const [list, count] = [h("ul.entries.found"), h("small.hint", { role: "status" })];
  const oninput = () => {
    const found = matches(outline, box.value);
    const item = ({ name, doc }) => h("li", button([h("code", name), h("span.hint", prose(doc.split(/(?<=\.)\s/)[0]))], () => pick(name)));
    fill(list, found.slice(0, MOST_FOUND).map(item));
    const more = found.length - MOST_FOUND;
    fill(count, more > 0 ? `And ${more} more.` : !found.length && box.value.trim() && "Nothing matches.");
  };
  const onkeydown = (event) => {
    if (!["Enter", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    list.querySelector("button")?.[event.key === "Enter" ? "click" : "focus"]();
  };
  const box = textBox({ type: "search", name: "find", "aria-label": "Search the menu", placeholder: "or search for one", oninput, onkeydown });
  return h("div.finder", box, list, count);
}

/** `choose` is given a name, a formula that looks a table up, or null for any formula. */
export function ruleMenu(outline, chosen, choose) {
  const onchange = ({ target }) => choose(target.value === ANY_FORMULA ? null : target.value);
  const tables = { group: "Tables", options: Object.entries(outline.tables).map(([name, formula]) => [formula, name]) };
  const control = menu({ name: "rule", onchange }, [...outline.menu, tables, [ANY_FORMULA, "Any formula…"]], chosen ?? ANY_FORMULA);
  const pick = (name) => (control.focus(), choose(name));
  return field("Rule", control, "", outline.askable.length > MOST_UNSEARCHED && finder(outline, pick));
}
