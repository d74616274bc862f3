// How hard an encounter is, by a short simulation that starts afresh after each change.
import { addressOf } from "../parts/address.js";
import { button, card, counted, fill, h, refill, sentence, words, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { Latest } from "../parts/server.js";
import { filesOf } from "../parts/shelf.js";
import { countOf, groupsOf, identifier } from "./plan.js";

const RUNS = 400;
const RUNS_OF_A_SEARCH = 2000;
const FEWEST = 20;
const VERDICTS = [
  [0.95, "Almost sure to win"],
  [0.8, "Likely to win"],
  [0.6, "Favoured, but it could go wrong"],
  [0.4, "An even fight"],
  [0.2, "The odds are against them"],
  [0.05, "Likely to lose"],
  [0, "Almost sure to lose"],
];

/** A few hundred fights can neither tell tenths nor show that something is certain. */
function rough(chance) {
  const whole = Math.round(chance * 100);
  return whole < 1 ? "under 1%" : whole > 99 ? "over 99%" : `${whole}%`;
}

export class Hardness {
  #status = h("div.hardness-status");
  #answer = h("div.stack");
  #links = h("div.row");
  element = card("How hard is it?", null, this.#answer, this.#status, this.#links);
  /** What the answer that is shown, or on its way, is of. */
  #of = null;

  constructor(draft) {
    this.draft = draft;
    this.latest = new Latest(draft.signal);
    draft.addEventListener("edit", () => this.#of !== this.#question() && this.#drop());
    draft.addEventListener("checked", () => this.renew());
    this.renew();
  }

  /** A title does not change the odds. */
  #question() {
    return JSON.stringify([{ ...this.draft.plan, title: "" }, filesOf("rulebook", "party").map(({ version }) => version)]);
  }

  #drop() {
    this.latest.stop();
    this.#of = null;
    this.#answer.classList.add("stale");
    fill(this.#status, working("Looking again…"));
  }

  /** Makes way for other work. It goes on after the next check. */
  pause() {
    if (this.#status.querySelector("progress")) this.#drop();
  }

  renew() {
    const { checked, trouble, isComplete } = this.draft;
    refill(this.#links, checked && !trouble && this.#waysOn());
    if (checked && !trouble) return this.#of === this.#question() || this.run();
    this.#drop();
    fill(this.#answer).classList.remove("stale");
    fill(
      this.#status,
      h(
        "p.doc",
        trouble
          ? "Mend what is marked, and the odds appear here."
          : isComplete
            ? "Setting up…"
            : "Once each side has someone, the odds appear here.",
      ),
    );
  }

  async run() {
    const meter = h("progress", { max: RUNS, "aria-label": "Fights played" });
    let last = null;
    const draw = (found) => fill(this.#answer, this.#told((last = found))).classList.remove("stale");
    const stop = () => {
      this.latest.stop();
      if (!last) fill(this.#answer);
      refill(
        this.#status,
        h(
          "p.notice",
          last ? `Stopped after ${last.runs} of ${RUNS} fights.` : "Stopped.",
          button("Run it again", () => this.run(), "small", { name: "hardness" }),
        ),
      );
    };
    this.#of = this.#question();
    refill(this.#status, h("p.notice", meter, button("Stop", stop, "small", { name: "hardness" })));
    const onProgress = ({ done, total, partial }) => (total && (meter.value = done), partial && draw(partial));
    try {
      const found = await this.latest.ask("simulate", { subject: this.draft.subject, runs: RUNS }, onProgress);
      if (!found) return;
      draw(found);
      fill(
        this.#status,
        h("p.hint", { role: "status" }, `From ${RUNS} fights, with everyone played by the computer. Clever players do better.`),
      );
    } catch (error) {
      fill(this.#answer).classList.remove("stale");
      fill(
        this.#status,
        errorBox(error),
        button("Try again", () => this.run(), "small"),
      );
    }
  }

  #told({ fights: [fight], deaths, is_whole, unfinished }) {
    if (fight.runs < FEWEST) return h("p.verdict", "Too early to say");
    const side = fight.party ?? fight.wins[0][0];
    const [, wins, [low, high]] = fight.wins.find(([name]) => name === side);
    const chance = wins / fight.runs;
    const verdict =
      unfinished > fight.runs / 4 ? "It often never ends" : VERDICTS.find(([least]) => Math.round(chance * 100) / 100 >= least)[1];
    const own = fight.fighters.filter((one) => one.side === side).sort((one, other) => other.out - one.out);
    const falls = own.slice(0, 6).map(({ name, out }) => `${words(name)} ${rough(out / fight.runs)}`);
    const [short, usual, long] = fight.rounds;
    const line = (term, ...said) => h("div", h("dt", term), h("dd", said));
    const margin = `each give or take up to ${Math.round(98 / Math.sqrt(fight.runs))} points`;
    return [
      h("p.verdict", is_whole ? verdict : "Too early to say"),
      h(
        "dl.hardness",
        line(
          `A win for ${words(side)}`,
          h("strong", rough(chance)),
          " ",
          h("span.hint", `${is_whole ? "" : "so far; "}likely from ${Math.floor(low * 100)}% to ${Math.ceil(high * 100)}%`),
        ),
        line("Who goes down", falls.join(", "), own.length > falls.length && ", …", " ", h("span.hint", margin)),
        deaths.length > 0 && / dies$/.test(deaths[0][0]) && line(sentence(words(deaths[0][0])), rough(deaths[0][1])),
        line(
          "How long",
          `About ${counted(usual, "round")} `,
          short < long && h("span.hint", `4 fights in 5 take ${short} to ${long}`),
        ),
        unfinished > 0 && line("Unfinished", `${rough(unfinished / fight.runs)} reach the limit of rounds`),
      ),
    ];
  }

  /** The foes to have more or fewer of are the most numerous. */
  #waysOn() {
    const { plan, pairs } = this.draft;
    const foes = groupsOf(plan).filter((group) => !plan.sides[plan.party?.side ?? 0].fighters.includes(group));
    const stem = ({ name }) => identifier(name).replace(/_\d+$/, "");
    const heads = (name) => foes.filter((one) => stem(one) === name).reduce((sum, one) => sum + countOf(one), 0);
    const [most] = foes.map(stem).sort((one, other) => heads(other) - heads(one));
    const search = [...pairs, ["solve", most], ["runs", RUNS_OF_A_SEARCH], ["go", 1]];
    return [
      most && h("a.button", { href: addressOf("/simulate", search) }, "Find an even number of foes"),
      h("a.button", { href: addressOf("/simulate", pairs) }, "Simulate"),
    ];
  }
}
