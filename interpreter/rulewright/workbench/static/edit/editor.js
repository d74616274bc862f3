// The code editor.
import * as cm from "../vendor/codemirror.js";

const { tags } = cm;
const HIGHLIGHTS = cm.HighlightStyle.define([
  { tag: [tags.propertyName, tags.definition(tags.propertyName)], class: "code-key" },
  { tag: tags.comment, class: "code-comment" },
  { tag: tags.string, class: "code-string" },
  { tag: [tags.separator, tags.punctuation, tags.squareBracket, tags.brace], class: "code-mark" },
]);

export class Editor {
  /** Names to offer as they are typed: `{label, detail, info}`. */
  names = [];

  constructor(text, onchange) {
    const complete = (context) => {
      const word = context.matchBefore(/[A-Za-z_]\w*/);
      const isWanted = word && (context.explicit || word.text.length > 2) && !context.matchBefore(/(#|\b(doc|title):).*/);
      return isWanted ? { from: word.from, options: this.names, validFor: /^\w*$/ } : null;
    };
    const extensions = [
      cm.lineNumbers(),
      cm.lintGutter(),
      cm.highlightActiveLineGutter(),
      cm.highlightSpecialChars(),
      cm.history(),
      cm.indentOnInput(),
      cm.bracketMatching(),
      cm.highlightSelectionMatches(),
      // Enter starts a new line unless a name has been picked with the arrows.
      cm.autocompletion({ override: [complete], selectOnOpen: false, icons: false }),
      cm.yaml(),
      cm.syntaxHighlighting(HIGHLIGHTS),
      // Tab leaves the editor after Escape, even where Escape had a selection to clear as well.
      cm.keymap.of([{ key: "Escape", run: (view) => (view.setTabFocusMode(2000), false) }]),
      cm.keymap.of([...cm.defaultKeymap, ...cm.historyKeymap, ...cm.searchKeymap, ...cm.lintKeymap, cm.indentWithTab]),
      cm.EditorView.lineWrapping,
      cm.EditorView.contentAttributes.of({ "aria-label": "The file's text" }),
      cm.EditorView.updateListener.of((update) => update.docChanged && onchange()),
    ];
    this.view = new cm.EditorView({ state: cm.EditorState.create({ doc: text, extensions }) });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /** As one edit that can be undone, and that leaves the cursor be where the text is the same. */
  set text(text) {
    const old = this.text;
    let [from, kept] = [0, 0];
    while (from < old.length && old[from] === text[from]) from++;
    while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
    this.view.dispatch({ changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) } });
  }

  /** The server counts characters from 1, where JavaScript counts an emoji twice. */
  #offset(row, column) {
    const { doc } = this.view.state;
    const line = doc.line(Math.max(1, Math.min(row, doc.lines)));
    return line.from + [...line.text].slice(0, column - 1).join("").length;
  }

  insert(row, column, text) {
    this.view.dispatch({ changes: { from: this.#offset(row, column), insert: text } });
  }

  select(start, end = start) {
    const [anchor, head] = [this.#offset(...start), this.#offset(...end)];
    this.view.dispatch({ selection: { anchor, head }, effects: cm.EditorView.scrollIntoView(anchor, { y: "nearest", yMargin: 60 }) });
    this.view.focus();
  }

  showCursor() {
    if (this.view.hasFocus) this.view.dispatch({ scrollIntoView: true });
  }

  mark(findings) {
    const marks = findings.map((found) => ({
      from: this.#offset(found.line, found.column),
      to: Math.max(this.#offset(found.line, found.column), this.#offset(found.end_line, found.end_column)),
      severity: found.severity,
      message: [found.message, found.hint].filter(Boolean).join("; "),
      source: found.code,
    }));
    this.view.dispatch(cm.setDiagnostics(this.view.state, marks));
  }
}
