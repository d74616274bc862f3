// Where in a form a value stands. A record is `{start, values, typed}`, and holds only what differs from what it starts from.

export const blank = (start = "") => ({ start, values: {}, typed: [] });

/** A record that has nothing of its own until one of its fields is set, since the book may be what puts it there. */
export class Place {
  /** `peek` gives the record as it stands, and `claim` gives it for changing. */
  constructor(form, sheet, prefix, peek, claim) {
    Object.assign(this, { form, sheet, prefix, peek, claim });
  }

  get layout() {
    return this.form.sheets[this.sheet];
  }

  own(name) {
    const { values } = this.peek();
    return Object.hasOwn(values, name) ? values[name] : undefined;
  }

  /** Undefined leaves it to the book again. */
  set(name, value) {
    const record = this.claim();
    record.typed = record.typed.filter((one) => one !== name);
    if (value === undefined) delete record.values[name];
    else {
      record.values[name] = value;
      record.typed.push(name);
    }
    this.form.changed();
    return value;
  }

  shown(name) {
    return this.form.trial.shown[this.prefix + name];
  }

  /** What a field of records holds: its own, or else the book's. */
  held(name) {
    return this.own(name) ?? this.form.trial.held[this.prefix + name];
  }

  claimList(name) {
    return this.set(name, this.own(name) ?? structuredClone(this.held(name) ?? []));
  }

  /** Of the record in a field, or of one in a list. */
  within(name, at) {
    const { of } = this.layout.fields[name];
    if (at !== undefined)
      return new Place(
        this.form,
        of,
        `${this.prefix}${name}.${at}.`,
        () => this.held(name)?.[at] ?? blank(),
        () => this.claimList(name)[at],
      );
    const peek = () => this.own(name) ?? blank(null);
    return new Place(this.form, of, `${this.prefix}${name}.`, peek, () => this.set(name, peek()));
  }
}
