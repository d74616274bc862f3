// What the GM may do out of turn. Each is a step that can be undone.
import { dialog, field, form, h, menu, textBox, words } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { nameOf } from "./cards.js";
import { openSheet } from "./sheets.js";

export function openHand(table) {
  const { sides, roster, fighters, state } = table.board;
  const part = (move, verb, fields) => {
    const submit = async () => (await table.step(move, fields.map(([, control]) => control.value), made)) && box.close();
    const made = form("hand", submit, h("div.row", fields.map((pair) => field(...pair)), h("button", verb)));
    return made;
  };
  const whose = menu({ name: "whose" }, [...fighters.map(({ name }) => [name, nameOf(name)]), [state.name, "The fight itself"]]);
  const toSheet = () => (box.close(), openSheet(table, whose.value));
  const late = h("div", { hidden: true });
  const offer = (content) => Object.assign(late, { hidden: false }).append(content);
  call("absent", { file: table.file }, { signal: table.signal }).then(
    (names) => names.length && offer(part("join", "Let them join", [["A member who is late", menu({ name: "member" }, names)]])),
    (error) => offer(errorBox(error)),
  );
  const box = dialog(
    "The GM's hand",
    table.signal,
    h(
      "div.stack",
      form("hand", toSheet, h("div.row", field("Change a field or a condition of", whose), h("button", "Open the sheet"))),
      late,
      part("add", "Bring in", [
        ["Newcomer's name", textBox({ name: "name", required: true })],
        ["Side", menu({ name: "side" }, sides)],
        ["From the roster", menu({ name: "entry" }, Object.keys(roster).map((entry) => [entry, words(entry)]))],
      ]),
      part("do", "Perform", [["Any maneuver, out of turn", textBox({ name: "do", required: true, placeholder: `maneuver(${fighters[0]?.name ?? ""})` })]]),
      part("wait", "Let them pass", [["Seconds", textBox({ name: "seconds", required: true, placeholder: "30 * 60" })]]),
    ),
  );
  table.opened(box);
}
