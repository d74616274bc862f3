// Copies of drafts among the GM's files. A browser's storage belongs to one address, port and all, and these do not.

const nameOf = ({ id, revision }) => `${id}-${revision}`;
const isDraft = (draft) => [draft?.id, draft?.name, draft?.value?.text].every((part) => typeof part === "string");

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

export class DraftCopies {
  /** By name, as they stood at the last `sync`. */
  #copies = new Map();
  /** By id, the revisions that have been dropped here, and perhaps not yet there. They are in `shared` too. */
  #dropped = new Map();
  #queue = Promise.resolve();

  constructor(drafts, shared, call) {
    Object.assign(this, { drafts, shared, call });
  }

  get #start() {
    return `dropped ${this.drafts.start}`;
  }

  noteDropped({ id, revision }) {
    const latest = Math.max(revision, this.#allDropped().get(id) ?? 0);
    this.#dropped.set(id, latest);
    this.shared.set(this.#start + id, latest);
  }

  #allDropped() {
    const noted = this.shared.under(this.#start).map(([key, revision]) => [key.slice(this.#start.length), revision]);
    return new Map([...noted, ...this.#dropped]);
  }

  /** The drafts of other tabs, at this address or another, newest first. */
  get others() {
    const [dropped, own, latest] = [this.#allDropped(), this.drafts.own.map(({ id }) => id), new Map()];
    for (const draft of [...this.#copies.values(), ...this.drafts.others].filter(isDraft)) {
      const isOld = draft.revision <= dropped.get(draft.id) || draft.revision < latest.get(draft.id)?.revision;
      if (!isOld && !own.includes(draft.id)) latest.set(draft.id, draft);
    }
    return [...latest.values()].sort((one, other) => other.at - one.at);
  }

  /** Whether all that this tab has typed is copied. */
  get isCurrent() {
    return this.drafts.own.every((draft) => this.#copies.has(nameOf(draft)));
  }

  /** It never throws: what was not copied goes the next time. */
  sync() {
    return (this.#queue = this.#queue.then(() => this.#sync()).catch(() => {}));
  }

  async #sync() {
    const dropped = this.#allDropped();
    const isNew = (draft) => !this.#copies.has(nameOf(draft));
    const sent = new Map([...this.drafts.own, ...this.drafts.others].filter(isNew).map((draft) => [nameOf(draft), draft]));
    const copies = await this.call("draft-copies", {
      keep: Object.fromEntries([...sent].map(([name, draft]) => [name, JSON.stringify(draft)])),
      drop: [...dropped].map(([id, revision]) => nameOf({ id, revision })),
      known: [...this.#copies.keys()],
    });
    this.#copies = new Map(Object.entries(copies).map(([name, text]) => [name, sent.get(name) ?? this.#copies.get(name) ?? parsed(text)]));
    for (const [id, revision] of dropped) {
      if (this.#dropped.get(id) === revision) this.#dropped.delete(id);
      if (this.shared.get(this.#start + id) === revision) this.shared.set(this.#start + id, null);
    }
  }
}
