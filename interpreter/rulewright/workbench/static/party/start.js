// The list of parties, the form for a new one, and a party's name and books.
import { addressOf, go } from "../parts/address.js";
import { button, card, dialog, field, fill, h, refill, textBox } from "../parts/dom.js";
import { dropZone } from "../parts/file-picker.js";
import { keepFields } from "../parts/kept-form.js";
import { sendingForm } from "../parts/once.js";
import { call } from "../parts/server.js";
import { bookMenu, booksFor, filesOf, onFiles, refreshFolder } from "../parts/shelf.js";

/** Files that were dropped before there was a party to bring them into. */
export const waiting = [];

export function showStart(main, params, signal) {
  const [name, books, list] = [
    textBox({ name: "name", placeholder: "The Thursday crew" }),
    bookMenu(booksFor(params), () => {}, () => booksFor(new URLSearchParams())),
    h("ul.links"),
  ];
  const create = async () => {
    const { file } = await call("new-party", { name: name.value, books: books.value.split("\n") });
    kept.clear();
    await refreshFolder();
    if (!signal.aborted) go(addressOf("/party", [["file", file]]));
  };
  const about = h("p.doc", "A party holds your players' characters, with all that lasts, from one fight to the next.");
  const making = sendingForm(create, "Create", about, field("Name", name), field("Game", books));
  const kept = keepFields(making, "new party");
  const link = ({ file, title, uses }) =>
    h("li", h("a", { href: addressOf("/party", [["file", file]]) }, h("span", title || file), h("span.hint", uses[0])));
  const draw = () => fill(list, filesOf("party").map(link), !filesOf("party").length && h("li.hint", "You have no parties yet."));
  draw();
  onFiles(({ kind }) => kind === "party", draw, signal);
  const notice = h("div.wide", { role: "status" });
  const hold = (files) => {
    waiting.splice(0, waiting.length, ...files);
    fill(notice, h("p.banner", `Now create a party or open one, to bring in ${files.map((file) => file.name).join(", ")}.`));
  };
  waiting.length = 0;
  const page = h("div.page.halves", h("h1.unseen", "Party"), card("New party", null, making), card("Your parties", null, list), notice);
  main.append(dropZone(page, hold));
}

/** Gives the result of saving, or null. */
export function openSettings({ file, party, signal }) {
  const [title, list] = [textBox({ name: "title", value: party.title }), h("div.stack", { "data-field": "book" })];
  const books = [...party.books];
  const row = (book, at) => {
    const choice = Object.assign(
      bookMenu([book], (stack) => (books.splice(at, 1, ...stack), draw())),
      { name: `book ${at}` },
    );
    const remove = at > 0 && button("×", () => (books.splice(at, 1), draw()), "quiet", { "aria-label": `Remove ${book}` });
    const made = field(at ? "House rule" : "Game", choice, null, remove);
    made.classList.add("removable");
    return made;
  };
  const another = () => (
    books.push(filesOf("rulebook").find(({ book, uses }) => !books.includes(book) && uses.includes(books[0]))?.book ?? books[0]),
    draw()
  );
  const draw = () => refill(list, books.map(row), h("div.row", button("Add a house rule", another, "quiet", { name: "another" })));
  draw();
  return new Promise((resolve) => {
    const save = async () => {
      resolve(await call("change-party", { file, title: title.value, books: [...new Set(books)] }));
      box.close();
    };
    const box = dialog("The party's settings", signal, h("div", sendingForm(save, "Save", field("Name", title), list)));
    box.addEventListener("close", () => resolve(null));
    title.focus();
  });
}
