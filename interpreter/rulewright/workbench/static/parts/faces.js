// Asks for a throw of real dice, in one go. The box holds the whole entry: it can be typed, or built with the pad under it.
import { button, fill, form, h, newId, textBox } from "./dom.js";
import { clearErrors, errorBox, placeErrors } from "./errors.js";
import { PADS, facesPad, wantedAfter, withoutTheLast } from "./pads.js";
import { kept } from "./storage.js";

/** `dice` is what Python says of the throw. `answer` takes the entry, and `refuse` is for its error. `keep` is told what the box holds. */
export class FacesForm {
  #box = textBox({ name: "faces", id: newId(), "data-first": true, enterkeyhint: "done" });
  #hint = h("p.hint", { id: newId(), "aria-live": "polite" });
  #pad = h("div.pad", { role: "group" });
  #extras = h("span.row");
  #before = [];
  /** What is wanted after an entry that was sound, but not yet enough. */
  #more = null;
  /** A lone number that may be a face or the total, while that is being asked. */
  #doubt = null;
  #isBusy = false;

  constructor(dice, label, answer, keep = () => {}) {
    Object.assign(this, { dice, answer, keep });
    const box = this.#box;
    const ways = Object.keys(PADS).filter((way) => PADS[way].fits(dice));
    const usual = `dice way ${ways.join()}`;
    this.way = ways.includes(kept.get(usual)) ? kept.get(usual) : ways[0];
    const name = newId();
    const pick = (way) => {
      kept.set(usual, (this.way = way));
      this.#more = null;
      this.#draw();
    };
    const choice = (way) => h("label", h("input", { type: "radio", name, value: way, onchange: () => pick(way) }), PADS[way].title(dice));
    this.ways = h("div.segments", { role: "radiogroup", "aria-label": "How to enter it", hidden: ways.length < 2 }, ways.map(choice));

    box.ariaLabel = label;
    box.setAttribute("aria-describedby", this.#hint.id);
    // A tablet's own keyboard would cover the fight, so it waits until the box is touched.
    if (matchMedia("(pointer: coarse)").matches) box.inputMode = "none";
    box.addEventListener("pointerdown", () => (box.inputMode = "text"));
    box.addEventListener("input", () => {
      this.#before = [];
      if (!box.value.startsWith(this.#more?.so_far)) this.#more = null;
      this.#draw();
    });
    box.addEventListener("keydown", (event) => {
      if (event.key === "ArrowUp" && !box.value) this.#extras.querySelector("[name=correct]")?.click();
      // Out of the box, letters are the page's keys again.
      if (event.key === "Escape") enter.focus(), event.preventDefault();
    });
    this.back = button("Back", () => this.#goBack(), "", { name: "back" });
    const enter = h("button.primary", { onclick: (event) => event.detail > 1 && event.preventDefault() }, "Enter");
    const entry = h("div.entry", box, this.back, enter);
    this.element = form(
      "faces",
      () => this.#enter(),
      h("div.field", { "data-field": "faces" }, entry, this.#hint),
      this.#pad,
      h("div.row.ways", this.ways, button("Roll these for me", () => this.#rollForMe(), "quiet", { name: "roll-for-me" }), this.#extras),
    );
    this.element.refuse = (error) => this.refuse(error);
    this.#draw();
  }

  /** Buttons that go beside its own. */
  offer(...extras) {
    fill(this.#extras, extras);
    return this;
  }

  /** Puts back an entry that is to be corrected. */
  recall(entry) {
    const way = Object.keys(PADS).findLast((one) => PADS[one].fits(this.dice) && PADS[one].wrote(entry, this.dice));
    this.way = way ?? this.way;
    this.#write(entry);
    this.#box.select();
    return this;
  }

  /** Puts back what had been typed. */
  resume(text) {
    this.#write(text);
  }

  refuse(error) {
    if (!error.more) {
      const box = error.field === "faces" ? placeErrors(this.element, error) : errorBox(error);
      if (box) this.element.append(box);
      return this.#box.focus({ preventScroll: true });
    }
    this.#more = { ...error.more, question: error.message };
    this.#write(`${error.more.so_far} `);
  }

  #write(text) {
    this.#box.value = text;
    this.#clear();
    this.#draw();
    this.#box.focus({ preventScroll: true });
    this.#box.setSelectionRange(text.length, text.length);
  }

  #clear() {
    clearErrors(this.element);
    this.element.querySelector(":scope > .error")?.remove();
  }

  #press({ text, isDone }) {
    if (this.#isBusy) return;
    this.#before.push([this.#box.value, this.#more]);
    this.#write(text);
    if (isDone) this.#enter();
  }

  #goBack() {
    const [text, more] = this.#before.pop() ?? [withoutTheLast(this.#box.value), null];
    this.#more = more;
    this.#write(text);
  }

  #enter() {
    const text = this.#box.value.trim();
    if (this.way === "faces" && this.#doubt !== text && this.dice.total?.doubtful.includes(text)) {
      this.#doubt = text;
      return this.#write(`${text} `);
    }
    return this.#send(this.way === "total" && /^[-−]?\d+$/.test(text) ? `total ${text}` : text);
  }

  /** A die that has to be thrown again is rolled alone. Otherwise they all are. */
  #rollForMe() {
    return this.#send(/\bthen\b/.test(this.#more?.so_far) ? `${this.#more.so_far} roll` : "roll");
  }

  async #send(entry) {
    if (this.#isBusy) return;
    this.#isBusy = true;
    this.#clear();
    try {
      await this.answer(entry);
    } finally {
      this.#isBusy = false;
    }
  }

  #draw() {
    const { dice } = this;
    const [text, more] = [this.#box.value, (this.#more ??= wantedAfter(this.#box.value, dice))];
    this.keep(text);
    if (this.way !== "faces" || text.trim() !== this.#doubt) this.#doubt = null;
    const doubt = this.#doubt && `Is ${this.#doubt} one die, or the total? Give the next die, or Enter again for the total.`;
    const { title, hint, keys, example } = more ? facesPad(more.kinds, text.slice(more.so_far.length), `${more.so_far} `) : PADS[this.way].pad(dice, text);
    // The box takes whatever the pad gives, so the keyboard need not go through it.
    const key = (one) => button(one.label, () => this.#press(one), /^-?\d+$/.test(one.label) ? "number" : "", { tabindex: -1 });
    const said = more?.question ?? doubt ?? hint ?? "";
    if (this.#hint.textContent !== said) this.#hint.textContent = said;
    this.#hint.classList.toggle("more", Boolean(more || doubt));
    this.#box.placeholder = example ?? "";
    this.#pad.ariaLabel = title || "Keys";
    fill(this.#pad, title && h("span.pad-title", title), keys.map(key));
    this.back.disabled = !text;
    this.ways.querySelectorAll("input").forEach((one) => (one.checked = one.value === this.way));
  }
}
