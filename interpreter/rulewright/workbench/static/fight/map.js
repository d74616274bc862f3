// Where everyone stands: on a grid if the book has fields tagged `across` and `down`, or else along one line.
import { figure, figuresTable } from "../charts/figures.js";
import { button, card, h, prose, words } from "../parts/dom.js";
import { openSheet, token } from "./sheets.js";

const MOST_SQUARES = 60;
const MOST_IN_A_TABLE = 16;
const THING_STYLES = 4;

export const mapOf = (table) => (table.board.map.things ? grid(table) : line(table));

function piece(table, sheet, where, style) {
  const label = `${words(sheet.name)}, ${where}${sheet.out ? ", out" : ""}`;
  const attributes = { name: sheet.name, title: label, "aria-label": label, "aria-current": sheet.name === table.board.question?.who && "true", style };
  return button(token(table.board, sheet), () => openSheet(table, sheet.name), "piece", attributes);
}

const placed = ({ fighters, map }) => fighters.filter(({ name }) => Object.hasOwn(map.fighters, name)).map((sheet) => [sheet, map.fighters[sheet.name]]);

function grid(table) {
  const { axes, things } = table.board.map;
  const fighters = placed(table.board);
  const spots = [...fighters.map(([, at]) => at), ...things.map(({ at }) => at)];
  if (!spots.length) return null;
  const span = (axis) => {
    const values = spots.map((at) => Math.round(at[axis]));
    return [Math.min(...values) - 1, Math.max(...values) - Math.min(...values) + 3];
  };
  const [[left, across], [top, down]] = [span(0), span(1)];
  const where = (at) => axes.map((axis, index) => `${axis} ${figure(at[index])}`).join(", ");
  if (Math.max(across, down) > MOST_SQUARES) {
    return card("Map", null, h("p.doc", "Too far apart to draw: ", fighters.map(([sheet, at]) => `${words(sheet.name)} at ${where(at)}`).join("; ")));
  }
  const square = (at) => ({ "grid-area": `${Math.round(at[1]) - top + 2} / ${Math.round(at[0]) - left + 2}` });
  const kinds = [...new Set(things.map(({ label }) => label))];
  const styleOf = (label) => `span.thing.kind-${kinds.indexOf(label) % THING_STYLES}`;
  const ruler = (count, first, area) => Array.from({ length: count }, (_, index) => h("span.ruler", { style: { "grid-area": area(index + 2) }, "aria-hidden": "true" }, String(first + index)));
  const squares = h(
    "div.grid",
    { style: { "--across": across, "--down": down } },
    h("span.ground"),
    ruler(across, left, (index) => `1 / ${index}`),
    ruler(down, top, (index) => `${index} / 1`),
    things.map(({ at, label }) => h(styleOf(label), { role: "img", "aria-label": `${label}, ${where(at)}`, title: label, style: square(at) })),
    fighters.sort(([one], [other]) => other.out - one.out).map(([sheet, at]) => piece(table, sheet, where(at), square(at))),
  );
  return card("Map", h("p.legend", kinds.map((label) => h("span.key", h(styleOf(label)), words(label)))), h("div.scroll", squares));
}

function line(table) {
  const { axes: [axis], doc } = table.board.map;
  const fighters = placed(table.board).map(([sheet, [at]]) => [sheet, at]);
  const stops = [...new Set(fighters.map(([, at]) => at))].sort((one, other) => one - other);
  const stop = (at, index) => [
    index > 0 && h("span.gap", { style: { "flex-grow": at - stops[index - 1] } }, h("span", `${figure(at - stops[index - 1])} apart`)),
    h(
      "div.stop",
      h("div.pieces", fighters.filter(([, place]) => place === at).map(([sheet]) => piece(table, sheet, `${axis} ${figure(at)}`, {}))),
      h("span.mark", figure(at)),
    ),
  ];
  const names = fighters.map(([{ name }]) => words(name));
  const rows = fighters.map(([, from], row) => [names[row], ...fighters.map(([, to], column) => (row === column ? "" : figure(Math.abs(to - from))))]);
  const distances = stops.length > 2 && fighters.length <= MOST_IN_A_TABLE && figuresTable(["", ...names], rows);
  return card("Distances", h("span.hint", doc ? prose(doc) : words(axis)), h("div.scroll", h("div.field-line", stops.map(stop))), distances);
}
