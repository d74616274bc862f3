// Opens a file of the folder, or makes a new house rule.
import { addressOf, go } from "../parts/address.js";
import { card, field, fill, form, h, textBox } from "../parts/dom.js";
import { placeErrors } from "../parts/errors.js";
import { call } from "../parts/server.js";
import { bookMenu, booksFor, filesOf, onFiles, refreshFolder, shelf } from "../parts/shelf.js";

export function showStart(main, params, signal) {
  let books = booksFor(params);
  const [name, trouble, list] = [textBox({ name: "name", placeholder: "Thursday night" }), h("div"), h("ul.links")];
  const create = async () => {
    try {
      const { file } = await call("create", { name: name.value, extends: books });
      await refreshFolder();
      go(addressOf("/edit", [["file", file]]));
    } catch (error) {
      fill(trouble, placeErrors(main, error));
    }
  };
  const link = ({ file, kind }) => h("li", h("a", { href: addressOf("/edit", [["file", file]]) }, h("span", file), h("span.tag", kind)));
  const drawList = () => {
    const files = filesOf("rulebook", "encounter", "party", "map");
    fill(list, files.map(link), !files.length && h("li.hint", "There are no rulebooks here yet."));
  };
  drawList();
  onFiles(() => true, drawList, signal);
  const making = form(
    "stack",
    create,
    h("p.doc", "A house rule is a small file laid over a book. The book itself is never touched."),
    field("Name", name),
    field("Laid over", bookMenu(books, (stack) => (books = stack))),
    trouble,
    h("div.row", h("button.primary", "Create")),
  );
  const own = card("Your files", null, h("p.hint.path", shelf.listing.folder), list);
  main.append(h("div.page.halves", h("h1.unseen", "House rules"), card("New house rule", null, making), own));
}
