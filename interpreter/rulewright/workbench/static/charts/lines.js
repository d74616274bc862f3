// Figures across the values of one input. Each line has its own marker, and its name at its end.
import { h, svg } from "../parts/dom.js";
import { axisLabels, figure, figuresTable, gridLines, percent, percentTick, sized, ticks } from "./figures.js";

const [HEIGHT, LEFT, TOP, BOTTOM, LINE_HEIGHT] = [240, 48, 12, 40, 14];
const MARKERS = [
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
  "M-3.5-3.5h7v7h-7z",
  "M0-5 4.5 3.5h-9z",
  "M0-5 5 0 0 5-5 0z",
  "M0 5 4.5-3.5h-9z",
  "M-1.5-5h3v3.5H5v3H1.5V5h-3V1.5H-5v-3h3.5z",
  "M-5 0 3.5-4.5v9z",
  "M5 0-3.5-4.5v9z",
];

/** Moves labels apart, within the plot. */
function spread(heights) {
  const order = heights.map((_, index) => index).sort((one, other) => heights[one] - heights[other]);
  const placed = [...heights];
  order.reduce((above, index) => (placed[index] = Math.max(placed[index], above + LINE_HEIGHT)), -Infinity);
  order.reduceRight((below, index) => (placed[index] = Math.min(placed[index], below - LINE_HEIGHT)), HEIGHT - BOTTOM + LINE_HEIGHT);
  return placed;
}

/** Each of `series` is `{name, values, before}`; `before`, if it is there, is drawn dashed. */
export function lines(title, [input, steps], series, areChances) {
  const write = areChances ? percent : figure;
  const all = series.flatMap(({ values, before }) => [...values, ...(before || [])]);
  const marks = ticks(all.reduce((one, other) => Math.min(one, other), 0), all.reduce((one, other) => Math.max(one, other), 0));
  const y = (value) => HEIGHT - BOTTOM - ((value - marks[0]) / (marks.at(-1) - marks[0])) * (HEIGHT - TOP - BOTTOM);
  const names = series.map(({ name }) => (name.length > 24 ? `${name.slice(0, 23)}…` : name));
  const ends = spread(series.map(({ values }) => y(values.at(-1))));
  const draw = (width) => {
    const right = width - 26 - Math.max(...names.map((name) => name.length)) * 6.8;
    const room = (right - LEFT) / steps.length;
    const x = (index) => LEFT + (index + 0.5) * room;
    const path = (values) => `M${values.map((value, index) => `${x(index)} ${y(value)}`).join("L")}`;
    const marker = (number, across, down, tip) =>
      svg("path.marker", { d: MARKERS[number % MARKERS.length], transform: `translate(${across} ${down})` }, tip && svg("title", tip));
    const line = ({ name, values, before }, number) =>
      svg(
        `g.series.tone-${number % 6}`,
        before && svg("path.line.dashed", { d: path(before) }),
        svg("path.line", { d: path(values) }),
        room > 12 && values.map((value, index) => marker(number, x(index), y(value), `${name} at ${steps[index]}: ${write(value)}`)),
        marker(number, right + 10, ends[number]),
        svg("text.name", { x: right + 20, y: ends[number] + 4 }, names[number]),
      );
    return [
      gridLines(marks, y, LEFT, right, areChances ? percentTick : figure),
      series.map(line),
      axisLabels(steps, x, room, HEIGHT - BOTTOM + 17),
      svg("text", { x: (LEFT + right) / 2, y: HEIGHT - 4, "text-anchor": "middle" }, input),
    ];
  };
  const cell = ({ values, before }, row) => [before && h("span.was", `${write(before[row])} → `), write(values[row])];
  return [
    sized(`Chart of ${title} against ${input}; its figures follow`, HEIGHT, draw),
    figuresTable([input, ...series.map(({ name }) => name)], steps.map((step, row) => [step, ...series.map((one) => cell(one, row))])),
  ];
}
