// Playing by keyboard. Whatever has a `data-key` is worked by that key.
import { dialog, h } from "../parts/dom.js";

const KEYS = [
  ["Enter", "Takes what has the focus, which starts on the suggestion."],
  ["1 to 9", "Picks the option or the target with that number."],
  ["Arrows", "Go from option to option, from target to target, and across the map."],
  ["Esc", "Goes back to the options. Leaves the box for dice, in which letters are only typed."],
  ["P", "Passes."],
  ["/", "Searches all the options."],
  ["O", "Shows the odds of the option or the target that has the focus."],
  ["U or Ctrl+Z", "Undoes."],
  ["R or Ctrl+Y", "Redoes."],
  ["C", "Corrects the last roll of real dice. In the empty box for dice, the Up arrow does."],
  ["F", "Goes to the fighters. Enter opens a sheet."],
  ["L", "Goes to the story."],
  ["W", "Opens Who plays."],
  ["G", "Opens the GM's hand."],
  ["?", "Shows this list."],
];
const WAYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export function openKeys(table) {
  const rows = KEYS.map(([key, does]) => h("tr", h("th", { scope: "row" }, h("kbd", key)), h("td", does)));
  table.opened(dialog("Keys", table.signal, h("div", h("table.keys", h("tbody", rows)))));
}

/** The number that picks something, for the first nine. */
export const numbered = (index) => (index < 9 ? { "data-key": String(index + 1), "aria-keyshortcuts": String(index + 1) } : {});

/** To the nearest that lies that way, of those with the same `data-among`. Straight ahead counts as nearer. */
function moveFocus(from, [across, down]) {
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const [x, y] = middle(from);
  const group = [...document.querySelectorAll(`[data-among="${from.dataset.among}"]`)];
  const ahead = group
    .map((one) => [one, ...middle(one)])
    .map(([one, toX, toY]) => [one, (toX - x) * across + (toY - y) * down, Math.abs((toX - x) * down) + Math.abs((toY - y) * across)])
    .filter(([, along]) => along > 8)
    .sort(([, one, oneAside], [, other, otherAside]) => one + 4 * oneAside - other - 4 * otherAside);
  ahead[0]?.[0].focus();
}

export function listenForKeys(table) {
  const press = (key) => {
    const control = table.element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
    if (control?.matches("summary, [role=log]")) control.focus();
    control?.click();
    return Boolean(control);
  };
  const act = (event) => {
    const { target, key } = event;
    const letter = key.toLowerCase();
    const isBox = target.matches("input:not([type=checkbox], [type=radio]), textarea");
    if (event.altKey || document.querySelector("dialog[open]")) return false;
    if (event.ctrlKey || event.metaKey) {
      // In a box that holds something, these undo the typing.
      const move = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[letter];
      return move && !(isBox && target.value) && (press(move[0]) || true);
    }
    if (key === "Escape") return table.pick ? table.choose(null) || true : table.focus();
    if (key === "?" && !(isBox && target.value)) return openKeys(table) || true;
    if (isBox || target.matches("select")) return false;
    if (WAYS[key]) return target.dataset.among && (moveFocus(target, WAYS[key]) || true);
    if (letter === "f") return table.element.querySelector(".order [aria-current] button, .order:not(:has([aria-current])) button")?.focus() || true;
    if (letter === "o") {
      const odds = (table.pick ? table.element : target.closest(".option, .question"))?.querySelector(".odds-of");
      return odds && (odds.click() || true);
    }
    return key.length === 1 && press(letter);
  };
  addEventListener("keydown", (event) => !event.defaultPrevented && act(event) && event.preventDefault(), { signal: table.signal });
}
