// Party: the players' characters as they stand between fights, and the GM's own foes and gear.
import { fileMenu } from "../files/actions.js";
import { addressOf, note } from "../parts/address.js";
import { button, fill, h, keepFocus, refill, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { dropZone } from "../parts/file-picker.js";
import { askFirst, oneAtATime } from "../parts/once.js";
import { call, Latest } from "../parts/server.js";
import { isBook, onFiles, putBack, refreshFolder, shelf } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { openImport } from "./arrivals.js";
import { memberCard } from "./cards.js";
import { label } from "./controls.js";
import { editEntry, editMember } from "./forms.js";
import { openRest } from "./rest.js";
import { rosterCard } from "./roster.js";
import { openSettings, showStart, waiting } from "./start.js";

export async function show(main, params, signal) {
  if (!params.get("file")) return showStart(main, params, signal);
  return new PartyPage(params.get("file"), signal).open(main, params);
}

class PartyPage {
  #page = h("div.page.party-page", working("Reading the party…"));
  #trouble = h("div");
  /** What puts back each change made here, oldest first. */
  #undos = [];
  #alone = oneAtATime();
  #reading = null;

  constructor(file, signal) {
    Object.assign(this, { file, signal, home: { party: file }, latest: new Latest(signal) });
  }

  async open(main, params) {
    main.append(dropZone(this.#page, (files) => this.party && this.bringIn(files, true)));
    const isNews = (one) => isBook(one) || one.file === this.file;
    onFiles(isNews, () => (this.#reading = this.#read()), this.signal);
    await this.#read();
    // A form that was open before a reload opens again.
    const named = (key) => this.party?.members.find(({ name }) => name === params.get(key));
    if (!this.party || this.signal.aborted) return;
    if (waiting.length) this.bringIn(waiting.splice(0), true);
    else if (named("member") || named("state")) this.edit(named("member") ?? named("state"), params.has("state"));
    else if (params.get("new") === "member") this.edit(null, false);
    else if (params.has("entry") || params.has("sheet")) this.editEntry(Object.fromEntries([...params].filter(([key]) => key !== "file")));
  }

  async #read() {
    try {
      const party = await this.latest.ask("party", { file: this.file });
      const about = party && (await this.latest.ask("sheets", { where: this.home, entry: null }));
      if (!about) return;
      Object.assign(this, { party, about });
      shelf.books = party.books;
      this.#draw();
    } catch (error) {
      this.party = null;
      const links = [
        h("a.button", { href: addressOf("/party") }, "All parties"),
        h("a.button", { href: addressOf("/edit", [["file", this.file]]) }, "Open its text"),
      ];
      fill(
        this.#page,
        h("h1", this.file),
        errorBox(error),
        h(
          "div.row",
          button("Try again", () => this.#read()),
          links,
        ),
      );
    }
  }

  #draw() {
    const { party, file } = this;
    const named = (text, action, style = "") => button(text, action, style, { name: text });
    const hasMembers = party.members.length > 0;
    const head = h(
      "header.party-head",
      h(
        "div",
        h("a.quiet", { href: addressOf("/party") }, "← Parties"),
        h("h1", party.title),
        h("p.hint", `${party.book} · `, h("a", { href: addressOf("/edit", [["file", file]]) }, file)),
      ),
      h(
        "div.row",
        named("Add a character", () => this.edit(null, false), "primary"),
        named("Import", () => this.bringIn([], true)),
        hasMembers && named("Rest", () => this.#rest()),
        hasMembers &&
          h(
            "a.button",
            {
              href: addressOf("/fight", [
                ["new", 1],
                ["party", file],
              ]),
            },
            "To a fight",
          ),
        named("Settings", () => this.#settings(), "quiet"),
        this.#undos.length > 0 && named("Undo", () => this.#guarded(() => this.#undo(this.#undos.at(-1))), "quiet"),
        fileMenu(file, this.signal),
      ),
    );
    const empty = h("p.card.doc.empty", "Nobody is in this party yet. Add a character, or drop a spreadsheet of them here.");
    refill(
      this.#page,
      head,
      this.#trouble,
      party.findings.length > 0 && errorBox({ findings: party.findings }),
      hasMembers
        ? h(
            "div.member-cards",
            party.members.map((member) => memberCard(this, member)),
          )
        : empty,
      rosterCard(this),
    );
  }

  #guarded(action) {
    const tell = (error) => fill(this.#trouble, errorBox(error)).scrollIntoView({ block: "nearest" });
    return this.#alone(() => (fill(this.#trouble), action())).catch(tell);
  }

  /** Shows the party as it now is, and offers to take the change back. */
  async done(result, message) {
    if (result?.undo.length) this.#undos.push(result.undo);
    await refreshFolder();
    await this.#reading;
    if (this.party) this.#draw();
    if (result?.undo.length && message) toast(message, () => this.#undo(result.undo));
    keepFocus();
  }

  /** Refused if the file has been changed since. */
  async #undo(saves) {
    if (!this.#undos.includes(saves)) return;
    this.#undos = this.#undos.filter((one) => one !== saves);
    await putBack(saves).finally(() => this.done(null));
    toast("Taken back.");
  }

  /** `tell` words the result. */
  change(job, parameters, tell) {
    return this.#guarded(async () => {
      const result = await call(job, parameters);
      await this.done(result, tell(result));
    });
  }

  /** One that other files use goes only when the GM has seen which. */
  removeEntry(entry, message) {
    const remove = (anyway) => call("remove-entry", { where: this.home, entry, anyway });
    const anyway = (box) => remove(true).then((result) => (box.close(), this.done(result, message)));
    return this.#guarded(async () => {
      const result = await remove(false);
      if (!result.users) return this.done(result, message);
      const warning = h("p", "They will show an error until you mend them.");
      return askFirst(`Remove ${label(entry)}?`, result.users, "Remove it", anyway, this.signal, warning);
    });
  }

  /** Keeps a dialog in the address while it is open. */
  async #during(pairs, open) {
    if (document.querySelector("dialog[open]")) return null;
    note([["file", this.file], ...pairs]);
    const result = await open();
    if (!this.signal.aborted) note([["file", this.file]]);
    return result;
  }

  async edit(member, isState) {
    const pair = member ? [isState ? "state" : "member", member.name] : ["new", "member"];
    const saved = await this.#during([pair], () => editMember(this.file, member, isState, this.signal));
    if (saved) await this.done(saved, `${saved.name} is ${member ? "saved" : "in the party"}.`);
  }

  async editEntry(what) {
    const saved = await this.#during(Object.entries(what), () => editEntry(this.home, what, this.signal));
    if (saved) await this.done(saved, `Saved in ${saved.file}.`);
  }

  async bringIn(files, asMembers) {
    const added = await this.#during([], () => openImport(this.home, { files, asMembers, sheets: this.about.sheets }, this.signal));
    if (added) await this.done(added, added.message);
  }

  #rest() {
    return this.#during([], () =>
      openRest(
        this,
        (result) => this.done(result),
        (result) => this.#undo(result.undo),
      ),
    );
  }

  async #settings() {
    const saved = await this.#during([], () => openSettings(this));
    if (saved) await this.done(saved, "The party is saved.");
  }
}
