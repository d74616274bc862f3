// One file as this tab has it: the text, the saved version that it began from, and what to do when both have changed.
// It knows nothing of the page. Text leaves it only by being saved, copied, or put among the deleted files.

/** Enough to know a text again. */
function fingerprint(text) {
  let [one, other] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    one = Math.imul(one ^ text.charCodeAt(at), 0x01000193);
    other = Math.imul(other ^ text.charCodeAt(at), 0x5bd1e995) ^ (other >>> 13);
  }
  return `${one} ${other}`;
}

/** A "change" event follows anything but typing. */
class Manuscript extends EventTarget {
  /** Null until the file or a draft has been read. */
  text = null;
  /** Its `text` is null if it has not been seen since a reload. */
  base = { text: null, version: null };
  /** The file as it was last seen: null if it is gone, and undefined before the first look. */
  saved;
  /** The texts that were sent to be saved, and may have arrived although no answer came. */
  #sent = [];
  /** Whether the text needs keeping although it is the same as its base. */
  #isAtRisk = false;
  #queue = Promise.resolve();

  constructor(file, drafts, call) {
    super();
    Object.assign(this, { file, drafts, call });
    this.#resume();
  }

  #resume() {
    const draft = this.drafts.get(this.file);
    if (draft) [this.text, this.base, this.#sent] = [draft.text, { text: null, version: draft.version ?? null }, draft.sent ?? []];
  }

  get isChanged() {
    return this.text !== this.base.text;
  }

  get isInConflict() {
    return Boolean(this.saved) && this.saved.version !== this.base.version;
  }

  type(text) {
    this.text = text;
    this.#remember();
  }

  /** Keeps the text of a file that has gone, even if nothing was typed. */
  rescue() {
    this.#isAtRisk = true;
    this.#remember();
  }

  #remember() {
    const isKept = this.text !== null && (this.isChanged || this.#isAtRisk);
    this.drafts.set(this.file, isKept ? { text: this.text, version: this.base.version, sent: this.#sent } : null);
  }

  /** One thing at a time, so that a save is never taken for someone else's. */
  inTurn(action) {
    const done = this.#queue.then(action).finally(() => (this.#remember(), this.dispatchEvent(new Event("change"))));
    this.#queue = done.catch(() => {});
    return done;
  }

  look() {
    return this.inTurn(() => this.#look());
  }

  async #look() {
    const saved = (this.saved = await this.call("look", { file: this.file }));
    if (!saved) return;
    this.#isAtRisk = false;
    if (saved.version === this.base.version) this.base = saved;
    else if (saved.text === this.text || this.#sent.includes(fingerprint(saved.text))) this.#rebase(saved);
    else if (!this.isChanged) this.#take(saved);
  }

  #rebase(base) {
    [this.base, this.#sent, this.#isAtRisk] = [base, [], false];
  }

  #take(saved) {
    this.#rebase(saved ?? { text: null, version: null });
    this.text = this.base.text;
  }

  /** It ends quietly in a conflict. */
  save() {
    return this.inTurn(() => this.#save("save", this.base.version));
  }

  /** Over the other version, which goes among the deleted files. */
  saveOver() {
    const seen = this.saved;
    return this.inTurn(() => this.isInConflict && this.#save("save-over", seen.version));
  }

  async #save(job, over) {
    const { text, base } = this;
    if (text === null) return;
    [this.#sent, this.#isAtRisk] = [[...new Set([...this.#sent, fingerprint(text)])], true];
    this.#remember();
    try {
      const { version } = await this.call(job, { file: this.file, text, version: over });
      this.#rebase((this.saved = { ...this.saved, text, version }));
    } catch (error) {
      await this.#look();
      if (this.saved?.text === text || (this.isInConflict && this.saved.version !== over)) return;
      if (this.base.version === base.version) throw error;
      await this.#save("save", this.base.version);
    }
  }

  /** Gives the copy's `{file}`, or nothing if there was nothing to copy. */
  saveCopy() {
    return this.#handOver("save-copy");
  }

  /** Goes back to the saved text. Gives the `{id}` under which this one is among the deleted files. */
  discard() {
    return this.#handOver("discard");
  }

  #handOver(job) {
    return this.inTurn(async () => {
      const { text } = this;
      if (!this.drafts.get(this.file)) return undefined;
      const answer = await this.call(job, { file: this.file, text });
      if (text === this.text) this.#take(this.saved);
      return answer;
    });
  }

  /** Takes up another tab's draft. What this one had typed is offered in its place. */
  takeOver(draft) {
    return this.inTurn(async () => {
      if (this.text !== draft.value.text && !this.drafts.setAside(this.file)) {
        throw new Error("this browser has no room to set aside what you have typed here; save that first");
      }
      this.drafts.takeOver(draft, this.file);
      this.#resume();
      await this.#look();
    });
  }

  /** Gives its text up to `other`, which is the same file under a new name. */
  moveTo(other) {
    return this.inTurn(async () => {
      const draft = this.drafts.own.find(({ name }) => name === this.file);
      if (draft) await other.takeOver(draft).catch((error) => other.text === draft.value.text || Promise.reject(error));
      if (!draft || this.text === draft.value.text) this.#take(null);
    });
  }
}

/** Gives a function from a file's name to its manuscript. It is the same one each time, since a save may outlast a view. */
export function manuscripts(drafts, call) {
  const all = new Map();
  return (file) => all.get(file) ?? all.set(file, new Manuscript(file, drafts, call)).get(file);
}
