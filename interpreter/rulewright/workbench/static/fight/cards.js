// Everyone's state, in the order of turns. A card opens a sheet, or is clicked as a target.
import { button, h, sentence, words } from "../parts/dom.js";
import { numbered } from "./keys.js";
import { openSheet } from "./sheets.js";

/** The steps by which table.css sets the cards closer, and then leaves out what matters least. */
const TIGHTER = ["close", "major", "brief", "reasons", "cut"];

/** As the GM spelt those of the fight on the table. */
let spelt = new Map();
export const learnNames = ({ names }) => (spelt = new Map(Object.entries(names)));
export const nameOf = (name) => spelt.get(name) ?? sentence(words(name));

const partsOf = (name) => name.match(/^(.*?)[_ ]?(\d*)$/s).slice(1);

/** `Gu` for Guard and `G2` for Guard 2; with a letter that tells them apart, if someone else would have the same. */
function initialsOf({ fighters }, name) {
  const [stem, digits] = partsOf(name);
  const start = stem.slice(0, digits ? 1 : 2).toLowerCase();
  const rivals = fighters.map((one) => partsOf(one.name)).filter(([other, number]) => other !== stem && !number === !digits && other.toLowerCase().startsWith(start));
  const telling = [...stem].find((letter, at) => at > 0 && letter !== "_" && rivals.every(([other]) => other[at] !== letter)) ?? stem.charAt(1);
  return stem.charAt(0).toUpperCase() + (digits && !rivals.length ? "" : telling) + digits;
}

/** A side is told by its shape as well as its colour. */
export function token(board, { name, side, out }) {
  const number = Math.max(0, board.sides.indexOf(side));
  const initials = initialsOf(board, name);
  return h(`span.token.tone-${number % 6}.shape-${number % 4}${initials.length > 2 ? ".long" : ""}`, { class: out && "out", "aria-hidden": "true", "data-initials": initials });
}

export const stat = ([name, value, most, isMinor]) =>
  h("span.stat", { class: isMinor && "minor" }, value ? [name && `${name} `, h("b", value), most && `/${most}`] : h("b", name), " ");

function glance({ glance: stats, held }) {
  const [major, minor] = [false, true].map((wanted) => stats.filter(([, , , isMinor]) => isMinor === wanted).map(stat));
  const condition = (text) => {
    const [, name, details] = text.match(/^([^(]*)(.*)$/s);
    return h("span.tag.condition", { title: text }, name, h("span.details", details), " ");
  };
  return h("span.glance", major, held.map(condition), minor);
}

/** What a click on a fighter does just now: `{act, isLit, isFirst, note}`. */
export function roleOf(table, sheet) {
  const { question } = table.board;
  if (table.pick?.takesFighters) return table.pick.roleOf(sheet);
  if (question?.of_fighters && question.choices.some(({ answer }) => answer === sheet.name)) {
    return { act: () => table.step("answer", [sheet.name]), isLit: true };
  }
  return { act: () => openSheet(table, sheet.name) };
}

export function cardList(table) {
  const { fighters, question, state, up, next } = table.board;
  let lit = 0;
  const card = (sheet) => {
    const { act, preview, isLit, isFirst, note, isBarred } = roleOf(table, sheet);
    const isAsked = sheet.name === question?.who && sheet.name !== up;
    const badge = sheet.out ? "out" : sheet.name === up ? "up" : isAsked ? "asked" : sheet.name === next?.name && "next";
    const isTarget = isLit && table.pick;
    const attributes = {
      name: sheet.name,
      "aria-disabled": isBarred && "true",
      "data-among": isTarget ? "targets" : "cards",
      "data-first": isFirst,
      onfocus: preview,
      onpointerenter: preview,
      ...(isTarget && numbered(lit++)),
    };
    const who = h("span.who", h("strong", nameOf(sheet.name)), " ", h("span.unseen", `of ${words(sheet.side)} `), badge && h(`span.tag.is-${badge}`, badge), " ");
    const label = [token(table.board, sheet), who, glance(sheet), note && h("span.why", note)];
    return h("li", { class: sheet.out && "out", "aria-current": sheet.name === up && "true" }, button(label, act, isLit ? "lit" : "", attributes));
  };
  const shared = [h("span.who", h("strong", "The fight itself"), " "), glance(state)];
  const isTelling = state.glance.length + state.held.length > 0;
  return h(
    "ol.order",
    { "aria-label": "Fighters" },
    fighters.map(card),
    isTelling && h("li.shared", button(shared, () => openSheet(table, state.name), "", { name: state.name, "data-among": "cards" })),
  );
}

/** Until all are in view. */
export function fitCards(holder) {
  for (let tightness = 0; tightness <= TIGHTER.length; tightness++) {
    holder.dataset.tightness = TIGHTER.slice(0, tightness).join(" ");
    if (holder.scrollHeight <= holder.clientHeight) return;
  }
  const up = holder.querySelector("[aria-current]");
  if (up) holder.scrollTop = up.offsetTop - holder.clientHeight / 3;
}
