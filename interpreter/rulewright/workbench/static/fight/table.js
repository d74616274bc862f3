// A fight in play. Each step goes to the server, which saves it and sends back how everything stands.
import { addressOf, go } from "../parts/address.js";
import { button, card, checkBox, fill, h, refill, words as spoken } from "../parts/dom.js";
import { errorBox, placeErrors } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { isBook, onFiles } from "../parts/shelf.js";
import { eventItem } from "../parts/trace.js";
import { openHand } from "./hand.js";
import { mapOf } from "./map.js";
import { questionView } from "./question.js";
import { orderList } from "./sheets.js";

export class Table extends EventTarget {
  #parts = Object.fromEntries(["head", "notice", "order", "map", "question", "trouble"].map((name) => [name, h(`div.fight-${name}`)]));
  #log = h("ol.log");
  #logged = [];
  #isBusy = false;

  constructor(file, signal) {
    super();
    Object.assign(this, { file, signal });
  }

  async open(main) {
    const { head, notice, order, map, question, trouble } = this.#parts;
    const waiting = main.appendChild(h("div.page", h("p.working", h("span.spinner"), "Opening the fight…")));
    this.board = await call("fight", { file: this.file }, { signal: this.signal }).finally(() => waiting.remove());
    this.element = h(
      "div.page.fight-page",
      h("div.fight-top", head, notice),
      order,
      h("div.fight-play.stack", map, trouble, question),
      h("div.fight-log", card("Log", null, h("div.log-holder", { role: "log", "aria-label": "Events", tabindex: 0 }, this.#log))),
    );
    main.append(this.element);
    this.#draw();
    onFiles((one) => isBook(one) || one.file === this.file, () => this.#look(), this.signal);
  }

  /** Catches up with what was done elsewhere. */
  async #look() {
    if (this.#isBusy) return;
    const seen = this.board;
    const board = await call("fight", { file: this.file }, { signal: this.signal }).catch(() => seen);
    if (this.board !== seen || (board.version === seen.version && board.edited === seen.edited)) return;
    this.board = board;
    this.#draw();
  }

  /** Whether it was done. If not, the error is shown under `where`, a form, or else above the question. */
  async step(move, words = [], where = null) {
    if (this.#isBusy) return false;
    this.#isBusy = true;
    this.element.ariaBusy = "true";
    const stopper = new AbortController();
    const stop = button("Stop", () => stopper.abort());
    fill(this.#parts.trouble, h("p.working.floating", h("span.spinner"), "Playing…", stop));
    document.querySelectorAll("form > .error").forEach((box) => box.remove());
    try {
      const signal = AbortSignal.any([this.signal, stopper.signal]);
      let board = await call("step", { file: this.file, version: this.board.version, move, words }, { signal });
      // A step sends only its own paragraphs, but an undo may cut an earlier one in two.
      const isCut = ({ from_step, step }) => from_step <= board.events_after && board.events_after < step;
      if (this.board.events.some(isCut)) board = await call("fight", { file: this.file }, { signal });
      const kept = this.board.events.filter((event) => event.step <= board.events_after);
      const events_left_out = board.events_left_out || this.board.events_left_out;
      this.board = { ...this.board, ...board, events: [...kept, ...board.events], events_left_out };
      fill(this.#parts.trouble);
      this.#draw();
      return true;
    } catch (error) {
      const box = !stopper.signal.aborted && (where?.matches(".faces") ? placeErrors(where, { ...error, message: error.message, field: !error.findings?.length && "faces" }) : errorBox(error));
      fill(this.#parts.trouble, !where && box);
      if (where && box) where.append(box);
      queueMicrotask(() => this.#look());
      return false;
    } finally {
      this.#isBusy = false;
      this.element.ariaBusy = "false";
    }
  }

  #draw() {
    const { board } = this;
    const { head, notice, order, map, question } = this.#parts;
    const focused = document.activeElement;
    // After a click on Undo, Enter should take the suggestion and not undo again. Whoever tabbed there stays there.
    const wasClicked = head.contains(focused) && !focused.matches(":focus-visible");
    const wasAsked = question.contains(focused) || focused === document.body || wasClicked;
    refill(head, this.#head());
    const restart = () =>
      call("restart-fight", { file: this.file }).then(({ file }) => go(addressOf("/fight", [["file", file]])), (error) => notice.append(errorBox(error)));
    fill(notice, board.edited && h("p.banner", "Its books have changed since it began, by an edit or an upgrade. It goes on under the old rules.", button("Carry everyone over to the new ones", restart)));
    refill(order, orderList(this));
    refill(map, board.map && mapOf(this));
    fill(question, questionView(this));
    if (wasAsked) question.querySelector("[data-first]")?.focus({ preventScroll: true });
    this.#drawLog();
    this.dispatchEvent(new Event("change"));
  }

  #head() {
    const { title, book, round, sides, auto, real_dice, redo } = this.board;
    const switchSide = (side) => () => this.step("auto", auto.includes(side) ? auto.filter((one) => one !== side) : [...auto, side]);
    // A box shows what the fight says, so a step that fails leaves it as it was.
    const box = (label, checked, action) => checkBox(label, { name: `box ${label}`, checked, onclick: (event) => (event.preventDefault(), action()) });
    return [
      h("div.titles", h("h1", title), h("p.hint", h("strong", round === "0" ? "Before round 1" : `Round ${round}`), ` · ${book} · saved in ${this.file}`)),
      h("div.row.auto", { role: "group", "aria-label": "The computer plays" }, h("span.hint", "Computer plays"), sides.map((side) => box(spoken(side), auto.includes(side), switchSide(side)))),
      box("Real dice", real_dice, () => this.step("dice", [real_dice ? "rolled" : "real"])),
      h(
        "div.row",
        button("Undo", () => this.step("undo"), "", { name: "undo" }),
        button("Redo", () => this.step("redo"), "", { name: "redo", disabled: !redo, title: redo ?? "" }),
        button("GM's hand", () => openHand(this), "", { name: "hand" }),
        h("a.button", { href: addressOf("/simulate", [["file", this.file]]) }, "Simulate"),
        h("a.button", { href: addressOf("/fight") }, "Other fights"),
      ),
    ];
  }

  /** Only what is new is added, so that a screen reader tells just that, and opened rolls stay open. */
  #drawLog() {
    const { events, events_left_out } = this.board;
    const all = events_left_out ? [{ kind: "note", text: "Earlier events are left out.", depth: 0, trace: [] }, ...events] : events;
    let same = 0;
    while (same < all.length && all[same].text === this.#logged[same]?.text) same++;
    [...this.#log.children].slice(same).forEach((item) => item.remove());
    this.#log.querySelectorAll(".fresh").forEach((item) => item.classList.remove("fresh"));
    for (const event of all.slice(same)) this.#log.appendChild(eventItem(event)).classList.toggle("fresh", this.#logged.length > 0);
    this.#logged = all;
    this.#log.parentElement.scrollTop = this.#log.parentElement.scrollHeight;
  }
}
