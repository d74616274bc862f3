// The charts of a simulation.
import { bars } from "../charts/bars.js";
import { figure, percent } from "../charts/figures.js";
import { lines } from "../charts/lines.js";
import { chart, fieldChart, legend } from "../charts/study.js";
import { button, count, h, sentence, words } from "../parts/dom.js";

function endings({ endings: names, chances, intervals, varied, books }) {
  const title = "How it ends";
  if (!varied) {
    const notes = !books.length && names.map((_, row) => intervals[row]?.map(percent).join(" – "));
    return chart(title, notes && "with 95% intervals", bars(names, chances[0], notes), true);
  }
  const line = (name, row) => ({
    name,
    values: chances.map((cell) => cell.at(-1)[row]),
    before: books.length > 0 && chances.map((cell) => cell[0][row]),
  });
  return chart(title, "chance", lines(title, varied, names.map(line), true), true);
}

function casualties({ fighters, runs, title }, books, isDay) {
  const notes = fighters.map(({ round, causes }) => {
    const cause = causes.find(({ by }) => by)?.maneuver;
    return round !== null && `round ${round.toFixed(1)}${cause ? `, most by ${words(cause)}` : ""}`;
  });
  const body = bars(
    fighters.map(({ name, side }) => `${words(name)} (${side})`),
    [fighters.map(({ out }) => out / runs)],
    notes,
  );
  return chart(
    isDay ? `Who goes down in ${title}` : "Who goes down",
    `and when, on average${books.length ? "; after the change" : ""}`,
    body,
    true,
  );
}

function maneuvers({ maneuvers: bySide, runs }) {
  const row = ([side, uses]) => {
    const made = uses.filter(([, times]) => times).sort((one, other) => other[1] - one[1]);
    const each = ([name, times]) => h("span", `${words(name)} `, h("b", times / runs < 0.005 ? "<0.01" : figure(times / runs)));
    return h("tr", h("th", { scope: "row" }, side), h("td", made.map(each)));
  };
  return chart("What they do", "times a fight", h("table.uses", h("tbody", bySide.map(row))), true);
}

function deaths({ deaths: each, books }) {
  return (
    each.length > 0 &&
    chart(
      "The cost",
      books.length > 0 && "after the change",
      bars(
        each.map(([said]) => said),
        [each.map(([, chance]) => chance)],
      ),
      true,
    )
  );
}

/** `open` is given the number of a run to read. */
export function resultsView(found, open) {
  const { summary, notes, books, varied, studies, examples, unfinished, fights, is_decided } = found;
  const isDay = fights.length > 1;
  const example = ([what, run]) => button(sentence(what), () => open(run), "small", { name: what });
  return [
    summary && h("p.summary", summary),
    is_decided && h("p.banner", "This fight had been decided already, so every run ends alike. Play it from its start instead."),
    notes.map((note) => h("p.notice.reading", `Note: ${note}`)),
    unfinished > 0 &&
      h("p.banner", `${count(unfinished)} reached the limit of rounds. Someone may be out of reach, or have no policy above 0.`),
    books.length > 0 && legend(books, varied),
    h(
      "div.charts",
      endings(found),
      studies.map((study) => study.fields.map((field) => fieldChart(study, field, "exactly"))),
      !varied && [
        deaths(found),
        fights.filter(({ runs }) => runs).map((one) => casualties(one, books, isDay)),
        !isDay && maneuvers(fights[0]),
      ],
    ),
    !varied && h("div.row.ruled", h("span.hint", "Open one as a fight, to read its log:"), examples.map(example)),
  ];
}
