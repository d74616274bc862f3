// Simulate: plays an encounter many times, and charts the results as they come.
import { addressOf, go } from "../parts/address.js";
import { button, card, checkBox, field, fill, form, h, refill, textBox } from "../parts/dom.js";
import { clearErrors, errorBox, placeErrors } from "../parts/errors.js";
import { suggesting } from "../parts/query-form.js";
import { Latest, Refusal, call } from "../parts/server.js";
import { Lineup } from "./lineup.js";
import { count, resultsView } from "./results.js";

/** A saved fight stands for the encounter that it began from. */
function savedFight(file) {
  const about = h("p.doc", "The encounter of ", h("a", { href: addressOf("/fight", [["file", file]]) }, file), ", from its start.");
  return { element: h("div.stack", about, h("a", { href: addressOf("/simulate") }, "Choose other sides")), chosen: () => ({ file, books: [], encounter: null, sides: {} }) };
}

export function show(main, params, signal) {
  const lineup = params.get("file") ? savedFight(params.get("file")) : new Lineup(params, signal);
  const latest = new Latest(signal);
  const [status, results] = [h("div.stack"), h("div.charts-holder")];
  const [vary, names] = suggesting({ name: "vary", placeholder: "nothing" }, []);
  vary.addEventListener("focus", () => fill(names, lineup.variables?.map((value) => h("option", { value }))));

  async function simulate({ target }) {
    const typed = Object.fromEntries(new FormData(target));
    const meter = h("progress", { "aria-label": "Fights played" });
    const played = h("span", "Setting up…");
    let [who, last] = [null, null];
    const open = (run) =>
      call("replay", { ...who, seed: last.seed, run }, { signal }).then(({ file }) => go(addressOf("/fight", [["file", file]])), (error) => fill(status, errorBox(error)));
    const draw = (found) => refill(results, resultsView((last = found), open)).classList.remove("stale");
    const finish = (how) => fill(status, h("p.notice", { role: "status" }, last ? `${how} ${count(last.runs)} fights, seed ${last.seed}.` : "Stopped."));
    const stop = () => (latest.stop(), finish("Stopped after"), submit.focus());
    const onProgress = ({ done, total, partial }) => {
      Object.assign(meter, { max: total, value: done });
      played.textContent = `${count(done)} of ${count(total)}`;
      if (partial) draw(partial);
    };
    clearErrors(main);
    results.classList.add("stale");
    fill(status, h("p.working", meter, played, button("Stop", stop)));
    try {
      const runs = typed.runs.replaceAll(/[, ]/g, "");
      if (!/^[1-9]\d{0,8}$/.test(runs)) throw new Refusal({ message: "give a whole number, from 1 up", field: "runs" });
      who = { file: null, ...lineup.chosen() };
      const asked = { runs: Number(runs), compare: "compare" in typed, of: typed.of.trim() || null, vary: typed.vary.trim() || null, over: typed.over };
      const found = await latest.ask("simulate", { ...who, ...asked }, onProgress);
      if (found) (draw(found), finish("Played"));
    } catch (error) {
      fill(status, placeErrors(main, error) ?? h("p.notice", "Mend the marked field."));
    }
  }

  const submit = h("button.primary", "Simulate");
  const more = h(
    "div.fields",
    field("Vary", vary, "A constant, or a roster entry to have more of.", names),
    field("Over", textBox({ name: "over", placeholder: "1..6" })),
    h("div.wide", field("Also measure", textBox({ name: "of", placeholder: "a formula over the final state" }))),
  );
  const asking = form(
    "card.asking",
    simulate,
    lineup.element,
    h("div.stack.ruled", field("Fights", textBox({ name: "runs", value: "1000", inputmode: "numeric" }))),
    h("div", { "data-field": "compare" }, checkBox("Compare with the rules underneath", { name: "compare" }, "The same dice, with and without the top book.")),
    h("details.fold", h("summary", "Balance it"), more),
    h("div.actions", submit),
  );
  fill(status, h("p.doc", "The computer plays every side by the book's policies, and counts how the fights end."));
  main.append(h("div.page.roll-page", h("h1.unseen", "Simulate"), asking, card("Results", null, status, results)));
}
