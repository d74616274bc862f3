// Many numbers, as columns. With two series, the first is an outline laid over the second.
import { svg } from "../parts/dom.js";
import { axisLabels, figuresTable, gridLines, percent, percentTick, shift, sized, ticks } from "./figures.js";

const [HEIGHT, LEFT, TOP, BOTTOM] = [200, 44, 10, 24];

export function columns(title, labels, series) {
  const isPair = series.length === 2;
  const marks = ticks(0, Math.max(...series.flat()));
  const y = (chance) => HEIGHT - BOTTOM - (chance / marks.at(-1)) * (HEIGHT - TOP - BOTTOM);
  const draw = (width) => {
    const room = (width - LEFT - 8) / labels.length;
    const edge = (index) => LEFT + index * room;
    const gap = Math.min(room * 0.12, 6);
    const column = (chance, index) =>
      svg(
        "g.column",
        svg("title", `${labels[index]}: ${series.map((chances) => percent(chances[index])).join(" → ")}`),
        svg("rect.reach", { x: edge(index), width: room, y: TOP, height: y(0) - TOP }),
        svg("rect.fill", { x: edge(index) + gap, width: room - 2 * gap, y: y(chance), height: y(0) - y(chance), rx: 1.5 }),
      );
    const outline = `M${LEFT} ${y(0)}${series[0].map((chance, index) => `V${y(chance)}H${edge(index + 1)}`).join("")}V${y(0)}`;
    return [
      gridLines(marks, y, LEFT, width - 8, percentTick),
      series.at(-1).map(column),
      isPair && svg("path.outline", { d: outline }),
      axisLabels(labels, (index) => edge(index + 0.5), room, HEIGHT - 6),
    ];
  };
  const rows = labels.map((label, row) => [
    label,
    ...series.map((chances) => percent(chances[row])),
    ...(isPair ? [shift(series[0][row], series[1][row])] : []),
  ]);
  return [
    sized(`Chart of ${title}; its figures follow`, HEIGHT, draw),
    figuresTable([title, ...(isPair ? ["before", "after", "points"] : ["chance"])], rows),
  ];
}
