// Fight: start or resume one, or play the one that the address names.
import { addressOf, go } from "../parts/address.js";
import { card, checkBox, fill, form, h, refill } from "../parts/dom.js";
import { clearErrors, placeErrors } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { filesOf, onFiles } from "../parts/shelf.js";
import { Lineup } from "./lineup.js";
import { Table } from "./table.js";

export function show(main, params, signal) {
  return params.get("file") ? new Table(params.get("file"), signal).open(main) : showStart(main, params, signal);
}

function showStart(main, params, signal) {
  const lineup = new Lineup(params, signal);
  const [trouble, list] = [h("div"), h("ul.links")];
  const realDice = checkBox("We throw real dice", { name: "real" }, "Each throw is asked for. You can change this during the fight.");
  const submit = h("button.primary", "Start the fight");
  const start = async () => {
    submit.disabled = true;
    clearErrors(main);
    fill(trouble, h("p.working", h("span.spinner"), "Setting up…"));
    try {
      const { file } = await call("start-fight", { ...lineup.chosen(), real_dice: realDice.querySelector("input").checked }, { signal });
      go(addressOf("/fight", [["file", file]]));
    } catch (error) {
      fill(trouble, placeErrors(main, error));
      submit.disabled = false;
    }
  };
  const drawList = () => {
    const newest = filesOf("fight").sort((one, other) => parseInt(other.stamp) - parseInt(one.stamp));
    const when = (stamp) => new Date(parseInt(stamp) / 1e6).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const link = ({ file, stamp }) => h("li", h("a", { href: addressOf("/fight", [["file", file]]) }, h("span", file), h("span.hint", when(stamp))));
    refill(list, newest.map(link), !newest.length && h("li.hint", "None yet. Every fight is saved in this folder, step by step."));
  };
  drawList();
  onFiles(({ kind }) => kind === "fight", drawList, signal);
  const making = form("stack", start, lineup.element, realDice, h("div.row", submit), trouble);
  main.append(h("div.page.halves", h("h1.unseen", "Fight"), card("New fight", null, making), card("Saved fights", null, list)));
}
