// Foes and gear: the roster entries that the GM has made or changed, and the ways to make more.
import { adder, button, card, fill, h, prose, textBox, words } from "../parts/dom.js";
import { dropZone } from "../parts/file-picker.js";
import { firstClick } from "../parts/once.js";
import { matching } from "../parts/search.js";
import { label } from "./controls.js";

const SEARCH_FROM = 10;
const MOST_SHOWN = 50;

/** The sheets that a roster entry can fill, those with the most entries first. */
function rosterSheets(sheets) {
  const held = new Set(Object.values(sheets).flatMap(({ fields }) => Object.values(fields).map(({ of }) => of)));
  const names = Object.keys(sheets).filter(
    (name) => !sheets[name].is_condition && (name === "fighter" || held.has(name) || sheets[name].roster.length),
  );
  return names.sort((one, other) => (other === "fighter") - (one === "fighter") || sheets[other].roster.length - sheets[one].roster.length);
}

export function rosterCard(page) {
  const { sheets, file } = page.about;
  const kinds = rosterSheets(sheets);
  const own = kinds.flatMap((sheet) => sheets[sheet].roster.filter((entry) => entry.is_own).map((entry) => ({ ...entry, sheet })));
  const row = ({ name, doc, sheet, is_changed: isChanged }) => {
    const action = (text, onclick) =>
      button(text, firstClick(onclick), "quiet", { "aria-label": `${text}: ${label(name)}`, name: `${text} entry ${name}` });
    const remove = () => page.removeEntry(name, `${label(name)} is ${isChanged ? "as the book has it" : "removed"}.`);
    return h(
      "li",
      h(
        "div",
        h("strong", label(name)),
        " ",
        h("span.tag", isChanged ? `changed ${words(sheet)}` : words(sheet)),
        h("small.hint", prose(doc)),
      ),
      h(
        "div.row",
        action("Edit", () => page.editEntry({ entry: name })),
        action("Vary", () => page.editEntry({ sheet, start: name })),
        action(isChanged ? "Reset" : "Remove", remove),
      ),
    );
  };
  const list = h("ul.own-entries");
  const draw = () => {
    const found = matching(own, page.sought ?? "", ({ name, doc }) => [name, doc]);
    const rest =
      found.length > MOST_SHOWN
        ? `And ${found.length - MOST_SHOWN} more, which a search will find.`
        : own.length > 0 && !found.length && "Nothing matches.";
    fill(list, found.slice(0, MOST_SHOWN).map(row), rest && h("li.hint", rest));
  };
  const oninput = ({ target }) => ((page.sought = target.value), draw());
  const search = textBox({
    type: "search",
    name: "sought",
    value: page.sought,
    "aria-label": "Find a foe or gear",
    placeholder: `Find among ${own.length}`,
    oninput,
  });
  const picking = (text, options, pick) => {
    const box = adder(text, options, (value) => ((box.value = ""), pick(value)), text);
    return box;
  };
  const books = kinds.map((sheet) => ({
    group: label(sheet),
    options: sheets[sheet].roster.filter((one) => !one.is_own).map(({ name }) => [name, label(name)]),
  }));
  const tools = h(
    "div.row",
    button("New foe", () => page.editEntry({ sheet: "fighter" }), "", { name: "new foe" }),
    kinds.length > 1 &&
      picking(
        "New gear",
        kinds.slice(1).map((sheet) => [sheet, label(sheet)]),
        (sheet) => page.editEntry({ sheet }),
      ),
    books.some(({ options }) => options.length) && picking("Change the book's", books, (entry) => page.editEntry({ entry })),
    button("Import foes", () => page.bringIn([], false), "", { name: "import foes" }),
  );
  draw();
  const about = h(
    "p.doc",
    `Your own roster entries, for encounters and for characters to carry. ${file ? `They are kept in ${file}.` : ""}`,
  );
  const element = card("Foes and gear", tools, about, (own.length >= SEARCH_FROM || page.sought) && search, own.length > 0 && list);
  element.classList.add("foes");
  return dropZone(element, (files) => page.bringIn(files, false));
}
