// One open file: what is in the editor, what is on the disk, and what to do when both have changed.
import { addressOf, go } from "../parts/address.js";
import { button, fill, h } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { filesOf, onFiles, refreshFolder, shelf } from "../parts/shelf.js";
import { kept } from "../parts/storage.js";
import { Editor } from "./editor.js";

/** Unsaved text by file. It outlives the view, and where the browser allows, the page. */
const drafts = new Map();
addEventListener("beforeunload", (event) => drafts.size && event.preventDefault());

export class OpenDocument {
  state = h("span.save-state", { role: "status" });
  notice = h("div.notices");
  #queue = Promise.resolve();

  static async open(file, onchange, signal) {
    return new OpenDocument(file, await call("read", { file }, { signal }), onchange, signal);
  }

  constructor(file, onDisk, onchange, signal) {
    this.file = file;
    this.kind = onDisk.kind;
    this.key = `draft ${shelf.listing.folder} ${file}`;
    const draft = drafts.get(this.key) ?? kept.get(this.key);
    /** The text and version that the edits started from. */
    this.base = draft?.base ?? onDisk;
    this.editor = new Editor(draft?.text ?? onDisk.text, () => (this.#remember(), onchange()));
    this.#remember();
    this.#meet(onDisk);
    onFiles((one) => one.file === file, () => this.#inTurn(() => this.#look()), signal);
    signal.addEventListener("abort", () => this.editor.view.destroy());
  }

  get isChanged() {
    return this.editor.text !== this.base.text;
  }

  #remember() {
    const draft = this.isChanged ? { text: this.editor.text, base: this.base } : null;
    if (draft) drafts.set(this.key, draft);
    else drafts.delete(this.key);
    kept.set(this.key, draft);
    this.state.textContent = draft ? "Not saved" : "Saved";
    this.state.classList.toggle("changed", Boolean(draft));
  }

  /** A save must end before the disk is looked at, or it would be taken for someone else's. */
  #inTurn(action) {
    return (this.#queue = this.#queue.then(action).catch((error) => fill(this.notice, errorBox(error))));
  }

  async #look() {
    if (filesOf(this.kind).some(({ file }) => file === this.file)) this.#meet(await call("read", { file: this.file }));
    else fill(this.notice, h("p.banner", { role: "alert" }, "This file is no longer there. Saving will write it again."));
  }

  #meet(onDisk) {
    if (onDisk.version === this.base.version) return fill(this.notice);
    if (!this.isChanged || onDisk.text === this.editor.text) return this.#take(onDisk);
    const choices = [button("Save mine as a copy", () => this.#saveCopy(onDisk)), button("Load the other version", () => this.#take(onDisk))];
    const message = "This file has been changed elsewhere, so yours cannot be saved over it.";
    return fill(this.notice, h("p.banner", { role: "alert" }, message, choices));
  }

  #take(onDisk) {
    this.base = onDisk;
    this.editor.text = onDisk.text;
    this.#remember();
    fill(this.notice);
  }

  save() {
    return this.#inTurn(async () => {
      const { text } = this.editor;
      try {
        const { version } = await call("save", { file: this.file, text, version: this.base.version });
        this.base = { text, version };
        this.#remember();
        fill(this.notice);
      } catch (error) {
        const onDisk = await call("read", { file: this.file }).catch(() => this.base);
        if (onDisk.version !== this.base.version) this.#meet(onDisk);
        else fill(this.notice, errorBox(error), button("Save mine as a copy", () => this.#saveCopy(onDisk)));
      }
    });
  }

  #saveCopy(onDisk) {
    return this.#inTurn(async () => {
      const { file } = await call("save-copy", { file: this.file, text: this.editor.text });
      this.#take(onDisk);
      await refreshFolder();
      go(addressOf("/edit", [["file", file]]));
    });
  }
}
