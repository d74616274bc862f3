// What has been typed and not saved, kept so that no tab can overwrite another's.
//
// A draft is `{id, revision, name, value, at, isLeft}`. It is written twice: in the tab's own store, from which a reload
// takes it up, and in the store that all tabs share, where it outlives the tab. An id belongs to one load of one page.
// Another page may take a draft over or drop it, but only as of the revision that it saw, and an owner that is still
// there writes it again.

const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(36)).join("");

export class Drafts {
  #own = new Map();
  #unkept = new Set();

  /** `shared` and `tab` are stores. `onchange` hears of each change, with the draft that has been dropped, if one has. */
  constructor(kind, shared, tab, onchange) {
    Object.assign(this, { kind, start: `${kind}/`, shared, tab, onchange });
  }

  /** Takes up what this tab held before a reload, or what the tab that it duplicates holds. Each `folder` has its own. */
  resume(folder) {
    if (folder) this.start = `${this.kind} ${JSON.stringify(folder)}/`;
    for (const [, draft] of this.tab.under(this.start)) this.takeOver(draft);
  }

  get own() {
    return [...this.#own.values()];
  }

  /** Those of other tabs, open or closed, newest first. */
  get others() {
    const own = new Set(this.own.map(({ id }) => id));
    const all = this.shared.under(this.start).map(([, draft]) => draft);
    return all.filter(({ id }) => !own.has(id)).sort((one, other) => other.at - one.at);
  }

  /** False while the browser has refused to keep one. */
  get areKept() {
    return !this.#unkept.size;
  }

  get(name) {
    return this.#own.get(name)?.value ?? null;
  }

  /** Null drops it. */
  set(name, value, at = Date.now()) {
    const old = this.#own.get(name);
    if (JSON.stringify(value) === JSON.stringify(old?.value ?? null)) return;
    if (value !== null) return this.#write({ id: newId(), revision: 0, ...old, name, value: structuredClone(value), at });
    this.#disown(name);
    this.drop(old);
  }

  /** Leaves this tab's draft among the others. False if the browser would not keep it there. */
  setAside(name) {
    const draft = this.#own.get(name);
    if (draft && !this.shared.set(this.start + draft.id, { ...draft, isLeft: true })) return false;
    this.#disown(name);
    return true;
  }

  /** Makes another page's draft this tab's own, in place of any that it has by that name. */
  takeOver(draft, name = draft.name) {
    this.set(name, draft.value, draft.at);
    if (!this.#unkept.has(name)) this.drop(draft);
  }

  drop(draft) {
    if (this.shared.get(this.start + draft.id)?.revision <= draft.revision) this.shared.set(this.start + draft.id, null);
    this.onchange(draft);
  }

  /** Writes again whatever another page has dropped, or the browser has refused. `isLeft` is true as the page closes. */
  renew(isLeft = false) {
    for (const draft of this.own) {
      const isThere = this.shared.get(this.start + draft.id)?.revision === draft.revision;
      if (!isThere || this.#unkept.has(draft.name) || isLeft !== draft.isLeft) this.#write(draft, isLeft, isThere ? 0 : 1);
    }
  }

  #disown(name) {
    this.#own.delete(name);
    this.#unkept.delete(name);
    this.tab.set(this.start + name, null);
  }

  #write(old, isLeft = false, step = 1) {
    const draft = { ...old, revision: old.revision + step, isLeft };
    this.#own.set(draft.name, draft);
    const written = [this.tab.set(this.start + draft.name, draft), this.shared.set(this.start + draft.id, draft)];
    if (written.includes(false)) this.#unkept.add(draft.name);
    else this.#unkept.delete(draft.name);
    this.onchange();
  }
}
