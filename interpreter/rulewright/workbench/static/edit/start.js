// The front page of House rules: the GM's files, and ways to make more.
import { filesCard } from "../files/list.js";
import { linkBox, showShared } from "../files/shared.js";
import { addressOf, go, note, sealed } from "../parts/address.js";
import { card, field, h, segments, textBox } from "../parts/dom.js";
import { keptForm } from "../parts/kept-form.js";
import { sendingForm } from "../parts/once.js";
import { call } from "../parts/server.js";
import { bookMenu, booksFor, fileCalled, hasBook, refreshFolder } from "../parts/shelf.js";
import { offersCard, wantedBack } from "./offers.js";

const ABOUT = {
  rule: "A house rule is a small file laid over a book. The book itself is never touched.",
  game: "A game of your own starts as a small one that already rolls and fights, with notes on what to change.",
};

/** Whether the address leads to the editor. A file that is gone leads here, where its unsaved text is offered. */
export async function opensEditor(params) {
  const file = params.get("file");
  const isThere = () => fileCalled(file) || call("look", { file }).catch(() => true);
  return Boolean(file) && (wantedBack.delete(file) || Boolean(await isThere()));
}

export function showStart(main, params, signal) {
  if (signal.aborted) return undefined;
  if (sealed("shared") !== null) return showShared(main, sealed("shared"), signal);
  const missing = params.get("file");
  if (missing) note([]);
  const notice = missing && h("p.banner", { role: "alert" }, `${missing} is not among your files. It may have been renamed or deleted.`);
  return main.append(
    h(
      "div.page.halves.files-page",
      h("h1.unseen", "House rules"),
      h("div.stack", notice, offersCard(missing, signal), filesCard(signal)),
      h("div.stack", newCard(params), linkBox()),
    ),
  );
}

function newCard(params) {
  const draft = keptForm("new book");
  const typed = { what: "rule", name: "", ...draft.value };
  // What is kept follows a rename.
  const lastChosen = () => ((typed.books = draft.value?.books)?.every(hasBook) ? typed.books : booksFor(new URLSearchParams()));
  const books = bookMenu(params.has("book") ? booksFor(params) : lastChosen(), (stack) => keep({ books: stack }), lastChosen);
  const keep = (changes) => draft.keep(Object.assign(typed, changes));
  const name = textBox({ name: "name", placeholder: "Thursday night", value: typed.name, oninput: () => keep({ name: name.value }) });
  const under = field("Laid over", books);
  const about = h("p.doc");
  const choose = (what) => ([about.textContent, under.hidden] = [ABOUT[what], what === "game"]);
  const create = async () => {
    const { file } = await call("create", { name: name.value, extends: typed.what === "game" ? [] : books.value.split("\n") });
    draft.clear();
    await refreshFolder();
    go(addressOf("/edit", [["file", file]]));
  };
  const kinds = segments("What to make", [["rule", "House rule"], ["game", "Game"]], typed.what, (what) => (keep({ what }), choose(what)));
  choose(typed.what);
  return card("Start something new", null, sendingForm(create, "Create", kinds, about, field("Name", name), under));
}
