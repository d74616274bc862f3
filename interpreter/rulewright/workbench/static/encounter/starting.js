// Who plays each side and whose dice are real, as they were last time.
import { checkBox, h, refill, words } from "../parts/dom.js";
import { kept } from "../parts/storage.js";

export class Starting {
  element = h("div.controls-of");
  #chosen = kept.get("controls") ?? {};

  constructor(draft) {
    this.draft = draft;
    for (const event of ["form", "edit"]) draft.addEventListener(event, () => this.#draw());
    this.#draw();
  }

  /** Sides have other names in each encounter, so a choice is remembered by the part that a side plays. */
  #role(at) {
    const { party } = this.draft.plan;
    return !party ? `side ${at}` : at === party.side ? "party" : `foes ${at - (at > party.side)}`;
  }

  #of(at) {
    return this.#chosen[this.#role(at)] ?? { auto: this.#role(at).startsWith("foes"), real: false };
  }

  /** As the job takes them. When every side throws its own dice, so does the GM. */
  get chosen() {
    const names = this.draft.plan.sides.map(({ name }) => name.trim());
    const [auto, real] = ["auto", "real"].map((key) => names.filter((_, at) => this.#of(at)[key]));
    return { auto, real_dice: real.length === names.length || real };
  }

  #draw() {
    const row = ({ name }, at) => {
      const box = (key, label) => {
        const onchange = ({ target }) =>
          kept.set("controls", Object.assign(this.#chosen, { [this.#role(at)]: { ...this.#of(at), [key]: target.checked } }));
        return checkBox(label, { name: `${key} ${at}`, checked: this.#of(at)[key], onchange });
      };
      const called = words(name.trim()) || `side ${at + 1}`;
      return h(
        `div.tone-${at % 6}`,
        { role: "group", "aria-label": `Who plays ${called}` },
        h("strong", called),
        box("auto", "Computer plays"),
        box("real", "Real dice"),
      );
    };
    refill(this.element, this.draft.plan.sides.map(row));
  }
}
