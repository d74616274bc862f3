// The bar over a fight: the round, who is up and who is next, and what can be done at any time.
import { fileButtons } from "../files/actions.js";
import { addressOf } from "../parts/address.js";
import { button, checkBox, h, refill, words } from "../parts/dom.js";
import { openAftermath } from "./aftermath.js";
import { nameOf, token } from "./cards.js";
import { openHand } from "./hand.js";
import { openKeys } from "./keys.js";

/** A button that drops a panel, which stays open while the fight is drawn again. */
function dropDown(label, key, signal) {
  const panel = h("div.dropped-panel");
  const element = h("details.drop", h("summary.button", { "data-key": key }, label), panel);
  const close = () => (element.open = false);
  addEventListener("pointerdown", ({ target }) => element.contains(target) || close(), { signal });
  addEventListener("focusin", ({ target }) => element.contains(target) || close(), { signal });
  element.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !element.open) return;
    event.stopPropagation();
    close();
    element.firstChild.focus();
  });
  return { element, panel };
}

/** For each side, who plays it and who throws its dice. */
function sidesPanel(table) {
  const { sides, auto, throwing } = table.board;
  // A box shows what the fight says, so a step that fails leaves it as it was.
  const box = (label, side, checked, action) =>
    checkBox(label, { name: `${label} ${side}`, "aria-label": `${label}: ${words(side)}`, checked, onclick: (event) => (event.preventDefault(), action()) });
  const row = (side) => {
    const [isAuto, isReal] = [auto.includes(side), throwing.includes(side)];
    const isGm = !sides.includes(side);
    return h(
      "div.side-row",
      h("strong", isGm ? "The GM's own rolls" : nameOf(side)),
      isGm ? h("span") : box("Computer plays", side, isAuto, () => table.step(isAuto ? "manual" : "auto", [side])),
      box("Real dice", side, isReal, () => table.step("dice", [isReal ? "rolled" : "real", side])),
    );
  };
  return [...new Set([...sides, "gm"])].map(row);
}

function morePanel(table) {
  return [
    h("a.button", { href: addressOf("/simulate", [["file", table.file]]) }, "Simulate"),
    table.board.question && button("Keep the party…", () => openAftermath(table), "", { name: "aftermath" }),
    h("a.button", { href: addressOf("/fight") }, "Other fights"),
    button("Keys", () => openKeys(table), "", { name: "keys" }),
    h("p.hint.path", `${table.board.book}. Saved in ${table.file}.`),
    fileButtons(table.file, table.signal),
  ];
}

export class Head {
  #standing = h("div.standing");
  #tools = h("div.row");
  element = h("div.fight-head");

  constructor(table) {
    this.table = table;
  }

  draw() {
    const { table } = this;
    const { title, round, up, next, is_fighting, question, fighters, can_undo, redo } = table.board;
    if (!this.sides) {
      [this.sides, this.more] = [dropDown("Who plays", "w", table.signal), dropDown("Menu", null, table.signal)];
      this.element.append(this.#standing, h("div.tools", this.#tools, this.sides.element, this.more.element));
    }
    const sheet = fighters.find(({ name }) => name === up);
    const when = is_fighting ? (round === "0" ? "Before round 1" : `Round ${round}`) : question ? "After the fight" : `Over in round ${round}`;
    refill(
      this.#standing,
      h("div.titles", h("h1", { title }, title), h("strong.round", when)),
      sheet && h("p.now", token(table.board, sheet), h("span", h("small", "Up "), h("strong", nameOf(up)))),
      is_fighting && round !== "0" && h("p.next", h("span", h("small", "Next "), next?.words ?? "a new round")),
    );
    refill(
      this.#tools,
      button("Undo", () => table.step("undo"), "", { name: "undo", disabled: !can_undo, "data-key": "u" }),
      button("Redo", () => table.step("redo"), "", { name: "redo", disabled: !redo, title: redo, "data-key": "r" }),
      button("GM's hand", () => openHand(table), "", { name: "hand", "data-key": "g" }),
    );
    refill(this.sides.panel, sidesPanel(table));
    refill(this.more.panel, morePanel(table));
  }
}
