// Picks from a roster of any length, by typing a part of a name or of what is said of it.
import { fill, h, newId, textBox, words } from "../parts/dom.js";
import { matching } from "../parts/search.js";

const MOST_SHOWN = 50;

export function rosterSearch(label, name, placeholder, roster, pick) {
  const list = h("ul.found", { id: newId(), role: "listbox", "aria-label": label, tabindex: -1, hidden: true });
  const more = h("p.hint.found-more", { role: "status" });
  const box = textBox({ name, placeholder, role: "combobox", "aria-label": label, "aria-controls": list.id, "aria-expanded": "false" });
  let [found, current] = [[], 0];
  const point = (at) => {
    current = (at + found.length) % found.length;
    [...list.children].forEach((item, index) => (item.ariaSelected = String(index === current)));
    box.setAttribute("aria-activedescendant", list.children[current].id);
    list.children[current].scrollIntoView({ block: "nearest" });
  };
  const close = () => {
    [list.hidden, box.ariaExpanded, more.textContent] = [true, "false", ""];
    box.removeAttribute("aria-activedescendant");
  };
  const open = () => {
    const all = matching(Object.entries(roster), box.value, (texts) => texts);
    found = all.slice(0, MOST_SHOWN);
    const option = ([entry, doc]) =>
      h("li", { id: newId(), role: "option", onclick: () => pick(entry) }, h("strong", words(entry)), doc && h("span.hint", doc));
    fill(
      list,
      found.map(option),
      all.length > found.length &&
        h("li.hint", { role: "option", "aria-disabled": "true" }, `${all.length - found.length} more: type to narrow them`),
    );
    close();
    if (!found.length) return void (more.textContent = "Nobody in the roster matches that.");
    [list.hidden, box.ariaExpanded] = [false, "true"];
    point(0);
  };
  const keys = {
    ArrowDown: () => (list.hidden ? open() : point(current + 1)),
    ArrowUp: () => (list.hidden ? open() : point(current - 1)),
    Enter: () => (list.hidden ? open() : pick(found[current][0])),
    Escape: close,
  };
  box.addEventListener("keydown", (event) => keys[event.key] && (event.preventDefault(), keys[event.key]()));
  for (const event of ["input", "click"]) box.addEventListener(event, open);
  box.addEventListener("blur", close);
  // The box keeps the focus, or the list would close before the click landed.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return h("div.roster-search", box, list, more);
}
