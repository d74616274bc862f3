// Where everyone stands: on a grid if the book has fields tagged `across` and `down`, or else along one line.
import { figure, figuresTable } from "../charts/figures.js";
import { button, dialog, h, prose, words } from "../parts/dom.js";
import { nameOf, roleOf, token } from "./cards.js";

const MOST_SQUARES = 64;
const WIDEST_MARGIN = 3;
const THING_STYLES = 4;
const PIXELS_A_PLACE = 44;
const FEWEST_PLACES = 7;

export const mapOf = (table) => h("section.card", { "aria-label": "Map" }, table.board.map.things ? grid(table) : line(table));

const placed = ({ fighters, map }) => fighters.filter(({ name }) => Object.hasOwn(map.fighters, name)).map((sheet) => [sheet, map.fighters[sheet.name]]);

const litPlaces = ({ pick }) => pick?.places?.filter(({ barred }) => !barred) ?? [];

/** The cards do all that these do, so the keyboard passes them by. */
function piece(table, sheet, where, style, more = {}) {
  const { act, preview, isLit } = roleOf(table, sheet);
  const label = `${nameOf(sheet.name)}, ${where}${sheet.out ? ", out" : ""}`;
  const attributes = { name: sheet.name, title: label, "aria-label": label, "aria-current": sheet.name === table.board.up && "true", tabindex: -1 };
  return button(token(table.board, sheet), act, isLit ? "piece.lit" : "piece", { ...attributes, onpointerenter: preview, style, ...more });
}

/** The one that has the focus at first is the only stop for Tab; the arrows reach the rest. */
function placeButton(pick, at, label, isFirst, style = {}) {
  const { act, preview, text } = pick.roleAt(at);
  const attributes = { name: `at ${at}`, "aria-label": text, "data-among": "places", "data-first": isFirst, tabindex: isFirst ? 0 : -1 };
  return button(label, act, "spot", { ...attributes, onfocus: preview, onpointerenter: preview, style });
}

/** Where the book would aim or go, or else the nearest to whoever is asked. */
function likeliest(table, places) {
  const { pick, board } = table;
  const { answer, usual = {} } = pick.optionWith();
  const wanted = [answer, ...pick.maneuver.place_inputs.map((name) => `${name}=${usual[name]}`)].join(" ");
  const own = board.map.fighters[board.question.who] ?? [0, 0];
  const distance = ({ at }) => Math.hypot(...at.map((value, axis) => value - own[axis]));
  return places.find(({ answers }) => answers.join() === wanted) ?? places.toSorted((one, other) => distance(one) - distance(other))[0];
}

/** With nothing picked, a click on a square goes there, if there is a maneuver that can. If not, it shows which squares it can reach. */
async function clickSquare(table, at) {
  if (table.pick?.place) return table.pick.roleAt(at).act();
  const movers = table.board.question?.maneuvers?.filter(({ place }) => place === "move") ?? [];
  if (table.pick || !movers.length) return;
  const pick = table.choose(movers.find(({ place_inputs }) => !place_inputs.length) ?? movers[0]);
  await pick.ready;
  if (table.pick === pick) pick.roleAt(at).act();
}

function grid(table) {
  const { pick, board } = table;
  const { axes, things } = board.map;
  const fighters = placed(board);
  const spots = [...fighters.map(([, at]) => at), ...things.map(({ at }) => at)];
  const edges = axes.map((_, axis) => [Math.min, Math.max].map((end) => end(...spots.map((at) => Math.round(at[axis])))));
  // The map grows to take in what is lit, but not so far that its squares are too small to touch.
  const lit = litPlaces(table).filter(({ at }) => edges.every(([low, high], axis) => low - WIDEST_MARGIN <= at[axis] && at[axis] <= high + WIDEST_MARGIN));
  const where = (at) => axes.map((axis, index) => `${axis} ${figure(at[index])}`).join(", ");
  const span = (axis) => {
    const values = [edges[axis][0] - 1, edges[axis][1] + 1, ...lit.map(({ at }) => at[axis])];
    return [Math.min(...values), Math.max(...values) - Math.min(...values) + 1];
  };
  const [[left, across], [top, down]] = [span(0), span(1)];
  if (Math.max(across, down) > MOST_SQUARES) {
    const standing = fighters.map(([sheet, at]) => `${nameOf(sheet.name)} at ${where(at)}`).join("; ");
    return h("p.doc", `Too far apart to draw: ${standing}. A maneuver's Odds has boxes for its square.`);
  }
  const square = (at) => ({ "grid-area": `${Math.round(at[1]) - top + 2} / ${Math.round(at[0]) - left + 2}` });
  const kinds = new Map(things.toSorted((one, other) => one.kind - other.kind).map(({ label, kind }) => [label, kind]));
  const styleOf = (label) => `span.thing.kind-${kinds.get(label) % THING_STYLES}`;
  const ruler = (count, first, area) =>
    Array.from({ length: count }, (_, index) => h("span.ruler", { style: { "grid-area": area(index + 2) }, "aria-hidden": "true" }, String(first + index)));
  const onclick = ({ currentTarget, clientX, clientY }) => {
    const { x, y, width, height } = currentTarget.getBoundingClientRect();
    clickSquare(table, [left + Math.floor(((clientX - x) / width) * across), top + Math.floor(((clientY - y) / height) * down)]);
  };
  // A move is steered from the mover's own square.
  const isSteered = pick?.place === "move" && lit.length > 0;
  const start = (sheet) => (isSteered && sheet.name === board.question.who ? { "data-first": true, "data-among": "places", tabindex: 0 } : {});
  const first = pick?.place === "aim" && likeliest(table, lit);
  const squares = h(
    "div.grid",
    { style: { "--across": across, "--down": down } },
    h("span.ground", { onclick }),
    ruler(across, left, (index) => `1 / ${index}`),
    ruler(down, top, (index) => `${index} / 1`),
    things.map(({ at, label }) => h(styleOf(label), { role: "img", "aria-label": `${label}, ${where(at)}`, style: square(at) })),
    fighters.sort(([one], [other]) => other.out - one.out).map(([sheet, at]) => piece(table, sheet, where(at), square(at), start(sheet))),
    lit.map((place) => placeButton(pick, place.at, "", place === first, square(place.at))),
  );
  const markCaught = () => {
    const { caught, at } = pick.pointed?.place ?? {};
    squares.querySelectorAll(".piece").forEach((one) => one.classList.toggle("caught", Boolean(caught?.includes(one.name))));
    squares.querySelectorAll(".spot").forEach((one) => one.classList.toggle("aimed", one.name === `at ${at}`));
  };
  pick?.addEventListener("point", markCaught);
  const legend = kinds.size > 0 && h("p.legend", [...kinds.keys()].map((label) => h("span.key", h(styleOf(label)), words(label))));
  return [h("div.grid-holder", { tabindex: lit.length ? null : 0, role: "group", "aria-label": "Grid" }, squares), legend];
}

/** As many as there is room for: the farthest each way, the likeliest, and round distances between. */
function thinned(table, lit, occupied, taken) {
  const own = table.board.map.fighters[table.board.question.who]?.[0] ?? 0;
  const room = Math.max(FEWEST_PLACES, table.element.querySelector(".fight-map").clientWidth / PIXELS_A_PLACE - 1 - taken);
  const all = lit.map(({ at }) => at[0]);
  const always = [Math.min(...all), Math.max(...all), likeliest(table, lit).at[0], ...occupied];
  const every = [1, 2, 5, 10, 20, 50].find((step) => all.length / step <= room) ?? 100;
  return all.filter((at) => always.includes(at) || Math.round(at - own) % every === 0);
}

function line(table) {
  const { pick, board } = table;
  const [axis] = board.map.axes;
  const fighters = placed(board).map(([sheet, [at]]) => [sheet, at]);
  const [occupied, lit] = [[...new Set(fighters.map(([, at]) => at))], litPlaces(table)];
  // Those who share a place stand in two rows at most.
  const width = (at) => Math.ceil(fighters.filter(([, place]) => place === at).length / 2);
  const open = lit.length ? thinned(table, lit, occupied, occupied.reduce((sum, at) => sum + width(at), 0)) : [];
  const stops = [...new Set([...occupied, ...open])].sort((one, other) => one - other);
  const first = lit.length > 0 && !pick.last && likeliest(table, lit).at[0];
  // Where a fighter may be picked too, the focus starts on one, and Tab comes to the line.
  const stop = (at, index) => [
    index > 0 && !open.length && h("span.gap", { style: { "flex-grow": at - stops[index - 1] } }, h("span", figure(at - stops[index - 1]))),
    h(
      "div.stop",
      { style: { "--abreast": width(at) || 1 } },
      h("div.pieces", fighters.filter(([, place]) => place === at).map(([sheet]) => piece(table, sheet, `${axis} ${figure(at)}`, {}))),
      open.includes(at) ? placeButton(pick, [at], figure(at), at === first) : h("span.mark", figure(at)),
    ),
  ];
  const drawn = h("div.field-line", { class: open.length > 0 && "is-open" }, stops.map(stop));
  if (first === false) drawn.querySelector(".spot")?.setAttribute("tabindex", 0);
  return [
    h("div.scroll", { tabindex: open.length ? null : 0, role: "group", "aria-label": "Line" }, drawn),
    !open.length && button("Distances", () => openDistances(table, fighters), "quiet.small", { name: "distances" }),
  ];
}

function openDistances(table, fighters) {
  const { axes, doc } = table.board.map;
  const names = fighters.map(([{ name }]) => nameOf(name));
  const rows = fighters.map(([, from], row) => [names[row], ...fighters.map(([, to], column) => (row === column ? "" : figure(Math.abs(to - from))))]);
  table.opened(dialog("Distances", table.signal, h("div.stack", h("p.doc", doc ? prose(doc) : words(axes[0])), figuresTable(["From", ...names], rows))));
}
