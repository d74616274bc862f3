// House rules: the editor, with its findings below, and the odds and the book beside it.
import { fileMenu } from "../files/actions.js";
import { shareButton } from "../files/shared.js";
import { addressOf, go, note } from "../parts/address.js";
import { button, debounced, fill, h, onSaveKey, segments, sentence } from "../parts/dom.js";
import { errorBox, findingBox } from "../parts/errors.js";
import { pairsOf } from "../parts/query.js";
import { call } from "../parts/server.js";
import { fileCalled, isBook, onFiles, shelf } from "../parts/shelf.js";
import { BeforeAndAfter } from "./before-after.js";
import { OpenDocument } from "./document.js";
import { Entries } from "./entries.js";
import { Report } from "./report.js";
import { opensEditor, showStart } from "./start.js";

const HOW_TO_START = "Find anything under “The book” and choose “Change this”, or add a table or a roster entry there.";
const PANES = [["odds", "Before and after"], ["book", "The book"], ["changes", "What it changes"]];

export async function show(main, params, signal) {
  if (!(await opensEditor(params))) return showStart(main, params, signal);
  const desk = new Desk(params, signal);
  await desk.open(main);
  if (params.has("line")) desk.editor.select([Number(params.get("line")) || 1, 1]);
}

class Desk {
  #findings = h("div.findings", { role: "status", "aria-label": "Findings" });
  #isLinting = false;
  #isDue = false;
  /** The last text that had no errors. */
  #sound = null;

  constructor(params, signal) {
    Object.assign(this, { file: params.get("file"), signal });
    this.odds = new BeforeAndAfter(params, (pairs) => note([["file", this.file], ...pairs]), signal);
    this.entries = new Entries(this, signal);
    this.report = new Report(signal);
    this.panes = { odds: this.odds.element, book: this.entries.element, changes: this.report.element };
  }

  async open(main) {
    const { file, signal } = this;
    const lintSoon = debounced(() => this.#lint(), 300, signal);
    this.document = await OpenDocument.open(file, () => (this.#findings.classList.add("stale"), this.odds.pause(), lintSoon()), signal);
    this.editor = this.document.editor;
    const book = () => fileCalled(file)?.book;
    if (book()) shelf.books = [book()];
    const save = button("Save", () => this.document.save(), "primary", { title: "Ctrl+S", "aria-keyshortcuts": "Control+S" });
    const tabs = segments("Beside the editor", PANES, "odds", (pane) => this.#showPane(pane));
    const shared = () => ({ view: "/edit", books: [book()], question: pairsOf(this.odds.question.query), typed: { [file]: this.editor.text } });
    const share = Object.assign(shareButton(shared, signal, "quiet"), { hidden: !book() });
    shelf.addEventListener("change", () => (share.hidden = !book()), { signal });
    const tools = [this.document.state, share, save, fileMenu(file, signal)];
    const head = h("header", h("a.quiet", { href: addressOf("/edit") }, "← Files"), h("h1", file), tools);
    const title = "Beside the editor";
    const beside = h("section.card.beside", { "aria-label": title }, h("h2.unseen", title), tabs, Object.values(this.panes));
    main.append(
      h(
        "div.page.edit-page",
        h("section.card.writing", head, this.document.notice, this.editor.view.dom, this.#findings),
        this.document.kind === "rulebook" && beside,
      ),
    );
    onSaveKey(() => this.document.save(), signal);
    onFiles((one) => isBook(one) && one.file !== file, lintSoon, signal);
    this.#showPane("odds");
    fill(this.#findings, h("p.hint", "Checking…"));
    this.#lint();
  }

  /** What a form needs in order to write into the editor. */
  get home() {
    return { file: this.file, editor: this.editor, sound: this.#sound?.text ?? this.editor.text };
  }

  chart(formula) {
    this.odds.ask(formula);
    const tab = this.panes.odds.parentElement.querySelector(".segments input");
    tab.click();
    tab.focus();
  }

  #showPane(shown) {
    for (const [name, pane] of Object.entries(this.panes)) pane.hidden = name !== shown;
    this.odds.refresh();
    this.report.refresh();
  }

  /** One at a time, since a check cannot stop half way, and its process keeps the books underneath in memory. */
  async #lint() {
    this.#isDue = this.#isLinting;
    if (this.#isDue || this.signal.aborted) return;
    this.#isLinting = true;
    const draft = { file: this.file, text: this.editor.text };
    try {
      const linted = await call("lint", draft, { signal: this.signal });
      if (draft.text === this.editor.text) this.#showLinted(linted, draft);
    } catch (error) {
      fill(this.#findings, errorBox(error)).classList.remove("stale");
      for (const pane of [this.odds, this.report]) pane.hold("This waits until the text can be checked.");
    }
    this.#isLinting = false;
    if (this.#isDue) this.#lint();
  }

  #showLinted({ findings, outline, changes }, draft) {
    this.editor.mark(findings.filter(({ here }) => here));
    const list = findings.length ? h("ul", findings.slice(0, 50).map((found) => this.#finding(found))) : h("p.clean", "✓ No errors or warnings");
    const height = this.#findings.offsetHeight;
    fill(this.#findings, list, changes === 0 && !findings.length && h("p.hint", HOW_TO_START)).classList.remove("stale");
    // The findings take their room from the editor, and could cover the line that is being typed.
    if (this.#findings.offsetHeight > height) this.editor.showCursor();
    if (!outline) this.report.hold("The report waits until the errors are mended.");
    if (!outline) return this.odds.hold("The odds wait until the errors are mended.");
    this.#sound = draft;
    this.editor.names = outline.entries.map(({ name, section, doc }) => ({ label: name, detail: section, info: doc || undefined }));
    const members = new Set(outline.askable.flatMap(({ steps, inputs }) => [...steps, ...inputs.map(({ name }) => name)]));
    outline.entries.forEach(({ name }) => members.delete(name));
    this.editor.names.push(...[...members, "previous"].map((label) => ({ label })));
    this.entries.show(outline, draft);
    if (changes) this.report.follow(draft);
    else this.report.hold(changes === 0 ? `Nothing yet. ${HOW_TO_START}` : "No book lies under this one.");
    return this.odds.show(outline, draft);
  }

  #finding(found) {
    const severity = h(`span.severity.is-${found.severity}`, found.severity);
    if (!found.here) return h("li.elsewhere", severity, findingBox(found));
    const text = h("span", h("strong", sentence(found.message)), found.hint && ` — ${found.hint}`);
    const jump = () => this.editor.select([found.line, found.column], [found.end_line, found.end_column]);
    return h("li", button([severity, h("span.place", `line ${found.line}`), text], jump));
  }

  async change(path) {
    const { text } = this.editor;
    try {
      const { file, insert, select } = await call("change", { file: this.file, text, sound: this.#sound.text, path }, { signal: this.signal });
      if (file !== this.file) return go(addressOf("/edit", [["file", file], ["line", select[0][0]]]));
      if (text !== this.editor.text) return this.change(path);
      if (insert) this.editor.insert(...insert);
      return this.editor.select(...select);
    } catch (error) {
      return this.#findings.prepend(errorBox(error));
    }
  }
}
