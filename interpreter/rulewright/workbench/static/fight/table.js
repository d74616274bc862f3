// A fight in play. Each step is saved, and answered with how everything stands.
import { addressOf, go } from "../parts/address.js";
import { button, fill, h, refill, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { guardAgainstRepeats } from "../parts/once.js";
import { call } from "../parts/server.js";
import { isBook, onFiles } from "../parts/shelf.js";
import { cardList, fitCards, learnNames } from "./cards.js";
import { Head } from "./head.js";
import { listenForKeys } from "./keys.js";
import { mapOf } from "./map.js";
import { Pick } from "./pick.js";
import { questionView } from "./question.js";
import { Story } from "./story.js";

const MOST_IN_ONE_COLUMN = 6;
const RETRY_MILLISECONDS = 1000;
/** These answer the question that was on the screen, so they are dropped if another has taken its place by their turn. */
const ANSWERS = ["answer", "throw", "correct", "go"];

export class Table extends EventTarget {
  #parts = Object.fromEntries(["notice", "order", "map", "question", "trouble"].map((name) => [name, h(`div.fight-${name}`)]));
  #head = new Head(this);
  #story = new Story();
  #crier = h("p.unseen", { role: "status" });
  #line = Promise.resolve();
  #waiting = 0;
  /** Counts the questions that have been drawn. An edit that leaves the question as it was brings no new one. */
  #asked = 0;
  /** Whether a step went unanswered, and it has yet to be learnt if it was done. */
  #isInDoubt = false;
  /** The maneuver whose target, place or inputs are being picked. */
  pick = null;
  /** Whether the last thing to be used was a finger, which cannot point without clicking. */
  isTouched = false;

  constructor(file, signal) {
    super();
    Object.assign(this, { file, signal });
  }

  async open(main) {
    const { notice, order, map, question, trouble } = this.#parts;
    const { signal } = this;
    const waiting = main.appendChild(h("div.page", working("Opening the fight…")));
    this.board = await call("fight", { file: this.file }, { signal }).finally(() => waiting.remove());
    const asking = h("div.fight-asking", trouble, question);
    this.element = h("div.fight-page", h("div.fight-top", this.#head.element, notice), asking, order, map, this.#story.element, this.#crier);
    main.append(this.element);
    this.changesScene = guardAgainstRepeats(signal);
    listenForKeys(this);
    const noteHand = ({ pointerType = "mouse" }) => (this.isTouched = pointerType !== "mouse");
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteHand, { capture: true, signal });
    addEventListener("resize", () => this.#fit(), { signal });
    this.#draw();
    onFiles((one) => isBook(one) || one.file === this.file, () => this.#look(), signal);
  }

  /** One thing at a time, in the order that they were asked for. */
  #inTurn(work) {
    this.#waiting++;
    this.element.ariaBusy = "true";
    const done = this.#line.then(work).finally(() => (this.element.ariaBusy = String(--this.#waiting > 0)));
    this.#line = done.catch(() => {});
    return done;
  }

  /** Catches up with what was done elsewhere, or by a step whose answer was lost. It keeps trying until it hears. */
  #look() {
    return this.#inTurn(async () => {
      const { trouble } = this.#parts;
      try {
        const board = await call("fight", { file: this.file }, { signal: this.signal });
        const hasMoved = board.version !== this.board.version;
        if (this.#isInDoubt) fill(trouble, !hasMoved && errorBox({ message: "that was not done, as the workbench was not answering; try again" }));
        this.#isInDoubt = false;
        if (hasMoved || board.edited !== this.board.edited) this.#show(board);
      } catch (error) {
        if (this.signal.aborted) return;
        if (error.isUnanswered) setTimeout(() => this.signal.aborted || this.#look(), RETRY_MILLISECONDS);
        else fill(trouble, errorBox(error));
      }
    });
  }

  /** For a part of the page that has written the fight's file itself. */
  catchUp() {
    return this.#look();
  }

  /** Whether it was done. If not, the error is shown under `where`, a form, or else above the question. */
  step(move, words = [], where = null) {
    const asked = this.#asked;
    this.changesScene();
    return this.#inTurn(() => !(ANSWERS.includes(move) && asked !== this.#asked) && this.#send(move, words, where));
  }

  async #send(move, words, where) {
    const { trouble } = this.#parts;
    const stopper = new AbortController();
    const signal = AbortSignal.any([this.signal, stopper.signal]);
    const busy = h("p.working.floating", h("span.spinner"), "Playing…", button("Stop", () => stopper.abort()));
    fill(trouble, busy);
    where?.querySelector(":scope > .error")?.remove();
    try {
      const before = this.board;
      // A value that was typed is still saved if its view has just been left.
      let board = await call("step", { file: this.file, version: before.version, move, words }, { signal: stopper.signal });
      // A step sends only its own paragraphs, but an undo may cut an earlier one in two.
      const isCut = ({ from_step, step }) => from_step <= board.events_after && board.events_after < step;
      if (before.events.some(isCut)) board = await call("fight", { file: this.file }, { signal });
      const kept = before.events.filter((event) => event.step <= board.events_after);
      const events_left_out = board.events_left_out || before.events_left_out;
      const said = { undo: `Undone: ${board.redo}`, redo: `Redone: ${before.redo}` }[move];
      busy.remove();
      this.#show({ ...before, ...board, events: [...kept, ...board.events], events_left_out }, { said, isEdit: move === "set" });
      return true;
    } catch (error) {
      busy.remove();
      this.#isInDoubt = !stopper.signal.aborted && error.isUnanswered;
      if (!stopper.signal.aborted) this.#complain(error, this.#isInDoubt ? null : where);
      if (!this.signal.aborted) this.#look();
      if (document.activeElement === document.body) this.focus();
      return false;
    }
  }

  #complain(error, where) {
    // A form on the table is drawn afresh if the fight has moved on, so that news cannot be left with it.
    const isAtHand = where?.isConnected && (where.closest("dialog") || error.field !== "version");
    if (!isAtHand) return fill(this.#parts.trouble, errorBox(error));
    if (where.refuse) where.refuse(error);
    else where.append(errorBox(error));
    this.#fit();
    where.querySelector(":scope > .error")?.scrollIntoView({ block: "nearest" });
  }

  #show(board, { said = "", isEdit = false } = {}) {
    if (!isEdit || board.question?.text !== this.board.question?.text) this.#asked++;
    // On a phone, the target may have been a long way under the question.
    if (this.pick) scrollTo(0, 0);
    this.board = board;
    this.pick = null;
    if (!this.signal.aborted) this.#draw(said);
  }

  /** Starts to pick for a maneuver, or with null goes back to the options. */
  choose(maneuver) {
    const left = this.pick?.maneuver.maneuver;
    this.changesScene();
    this.pick = maneuver && new Pick(this, maneuver);
    fill(this.#parts.trouble);
    this.drawPlay();
    const tile = !maneuver && left && this.element.querySelector(`[name="${CSS.escape(`do ${left}`)}"]`);
    if (tile) tile.focus();
    else this.focus();
    return this.pick;
  }

  /** On what is likeliest to be wanted. */
  focus() {
    const { order, map, question } = this.#parts;
    const first = [map, order, question].map((part) => part.querySelector("[data-first]")).find(Boolean);
    (first ?? question.querySelector("input, button:enabled, [tabindex]"))?.focus({ preventScroll: !this.pick });
  }

  /** All that a pick has a bearing on. */
  drawPlay() {
    const { order, map, question } = this.#parts;
    const { board } = this;
    Object.assign(this.element.dataset, {
      map: board.map ? (board.map.things ? "grid" : "line") : "none",
      crowd: board.fighters.length > MOST_IN_ONE_COLUMN ? "many" : "few",
    });
    refill(question, questionView(this));
    refill(order, cardList(this));
    refill(map, board.map && mapOf(this));
    this.#fit();
  }

  #fit() {
    const { order, question } = this.#parts;
    fitCards(order);
    question.classList.remove("is-tight");
    question.classList.toggle("is-tight", question.scrollHeight > question.clientHeight);
  }

  #draw(said = "") {
    const { board } = this;
    learnNames(board);
    const { notice } = this.#parts;
    const focused = document.activeElement;
    // After a click on Undo, Enter should take the suggestion and not undo again. Whoever tabbed there stays there.
    const isTabbedTo = this.#head.element.contains(focused) && focused.matches(":focus-visible, details[open] *");
    const staysPut = isTabbedTo || focused.closest("dialog, .masthead");
    this.#head.draw();
    const restart = () =>
      call("restart-fight", { file: this.file }).then(({ file }) => go(addressOf("/fight", [["file", file]])), (error) => notice.append(errorBox(error)));
    const carry = button("Carry everyone over to the new ones", () => ((carry.disabled = true), restart()), "small");
    fill(notice, board.edited && h("p.banner", "Its books have changed since it began. It goes on under the old rules.", carry));
    this.drawPlay();
    this.#story.draw(board, said);
    this.#crier.textContent = [said && `${said}.`, board.is_fighting && `Round ${board.round}.`, board.question?.text ?? "The fight is over."].filter(Boolean).join(" ");
    this.dispatchEvent(new Event("change"));
    if (!document.querySelector("dialog[open]") && (!staysPut || document.activeElement === document.body)) this.focus();
  }

  /** Opens a dialog of `dom.js`. Its opener may be gone by the time that it closes, so the focus is then seen to. */
  opened(box) {
    this.changesScene();
    const isLost = () => document.activeElement === document.body && !document.querySelector("dialog[open]");
    box.addEventListener("close", () => !this.signal.aborted && (isLost() || !document.activeElement.matches(":focus-visible")) && this.focus());
    return box;
  }
}
