// The open file: its manuscript in an editor, and whatever must be said about the two.
import { addressOf, go } from "../parts/address.js";
import { button, counted, fill, h, refill } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { download } from "../parts/file-picker.js";
import { fileCalled, onFiles, refreshFolder, shelf } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { copies, drafts, manuscriptOf, unsaved } from "../parts/unsaved.js";
import { Editor } from "./editor.js";
import { carryOn, discardOffer, offers, renamedTo, typedWhen } from "./offers.js";

/** The first line that sets a text apart from the saved one. */
function news(text, saved) {
  const [own, old] = [text, saved].map((one) => one.split("\n").map((line) => line.trim()).filter(Boolean));
  const [added, gone] = [[own, new Set(old)], [old, new Set(own)]].map(([lines, others]) => lines.filter((line) => !others.has(line)));
  const lines = added.length ? added : gone;
  const more = lines.length > 1 ? ` and ${counted(lines.length - 1, "more line")}.` : ".";
  return lines.length > 0 && [added.length ? "It has " : "It lacks ", h("code", lines[0].slice(0, 80)), more];
}

export class OpenDocument {
  state = h("span.save-state", { role: "status" });
  notice = h("div.notices");
  #trouble = null;
  #drawn;

  /** It opens even if the file cannot be read, so long as there is text to show. */
  static async open(file, onchange, signal) {
    const manuscript = manuscriptOf(file);
    const trouble = await manuscript.look().catch((error) => error);
    signal.throwIfAborted();
    if (manuscript.text === null) throw trouble ?? new Error(`there is no file '${file}'`);
    return new OpenDocument(manuscript, trouble, onchange, signal);
  }

  constructor(manuscript, trouble, onchange, signal) {
    Object.assign(this, { manuscript, file: manuscript.file });
    this.kind = manuscript.saved?.kind ?? fileCalled(this.file)?.kind ?? "rulebook";
    this.#trouble = trouble;
    this.editor = new Editor(manuscript.text, () => (manuscript.type(this.editor.text), onchange()));
    const follow = () => {
      if (manuscript.text !== null && manuscript.text !== this.editor.text) this.editor.text = manuscript.text;
      this.#draw();
    };
    manuscript.addEventListener("change", follow, { signal });
    for (const source of [unsaved, shelf]) source.addEventListener("change", () => this.#draw(), { signal });
    onFiles((one) => one.file === this.file, () => this.#try(() => this.#look(signal)), signal);
    signal.addEventListener("abort", () => this.editor.view.destroy());
    this.#draw();
  }

  save() {
    return this.#try(() => this.manuscript.save());
  }

  async #look(signal) {
    await this.manuscript.look();
    const { saved, base } = this.manuscript;
    if (saved === null && !signal.aborted && !renamedTo(base.version)) this.manuscript.rescue();
  }

  async #try(action) {
    this.#trouble = await action().then(() => null, (error) => error);
    this.#draw();
  }

  #choice(label, action) {
    return button(label, () => this.#try(action), "", { name: label });
  }

  #draw() {
    const { saved, base, isChanged, isInConflict, text } = this.manuscript;
    const isGone = saved === null;
    fill(this.state, isChanged || isGone ? "Not saved" : "Saved").classList.toggle("changed", isChanged || isGone);
    copies.others.filter(({ name, value }) => name === this.file && value.text === saved?.text).forEach(this.#dropIfLeft);
    const offered = offers().filter(({ name, value, isOwn }) => !isOwn && name === this.file && ![text, saved?.text].includes(value.text));
    const twin = isGone && renamedTo(base.version);
    // It is redrawn only if it would differ, since a redrawn alert is read out again.
    const drawn = JSON.stringify([isGone, twin, isInConflict, this.#trouble?.message, offered.map(({ id, revision }) => [id, revision])]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    refill(this.notice, this.#trouble && this.#troubleBox(), isGone && this.#gone(twin), isInConflict && this.#conflict(), offered.map((one) => this.#offer(one)));
  }

  #dropIfLeft = (draft) => draft.isLeft && drafts.drop(draft);

  #troubleBox() {
    const keep = button("Download my text", () => download(this.file.split("/").at(-1), this.editor.text));
    const box = errorBox({ message: this.#trouble.message, findings: this.#trouble.findings });
    box.append(h("div.row", !this.#trouble.isUnanswered && this.#copyButton(), keep));
    return box;
  }

  #gone(twin) {
    const message = twin ? `This file seems to have been renamed to ${twin}.` : "This file is no longer there. Saving will write it again.";
    return h("p.banner", { role: "alert" }, message, twin && this.#choice("Carry on there", () => carryOn({ name: this.file, isOwn: true }, twin)));
  }

  #conflict() {
    const saveOver = async () => {
      const other = await this.manuscript.saveOver();
      if (other !== false && !this.manuscript.isInConflict) toast("Saved. The other version is among your deleted files.");
    };
    const load = async () => (await this.manuscript.discard()) && toast("Your text is among your deleted files. Ctrl+Z brings it back here.");
    const choices = [this.#copyButton(), this.#choice("Save mine in its place", saveOver), this.#choice("Load the other version", load)];
    return h("p.banner", { role: "alert" }, "This file has been changed elsewhere since you began. Whichever you choose, both are kept.", choices);
  }

  #copyButton() {
    return this.#choice("Save mine as a copy", async () => {
      const copy = await this.manuscript.saveCopy();
      if (!copy) return;
      await refreshFolder();
      if (this.notice.isConnected) go(addressOf("/edit", [["file", copy.file]]));
    });
  }

  #offer(offer) {
    const choices = [this.#choice("Bring it back", () => this.manuscript.takeOver(offer)), this.#choice("Discard it", () => discardOffer(offer))];
    const said = h("span", `There is unsaved text for this file, ${typedWhen(offer)}. `, news(offer.value.text, this.manuscript.saved?.text ?? ""));
    return h("p.banner", { role: "status" }, said, choices);
  }
}
