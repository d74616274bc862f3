// Handbook: the pages that `rulewright handbook` writes, one at a time in a frame.
import { addressOf, go, note } from "../parts/address.js";
import { button, fill, h, segments } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { bytesOf, download } from "../parts/file-picker.js";
import { Latest } from "../parts/server.js";
import { bookMenu, booksFor, isBook, onFiles } from "../parts/shelf.js";

const ASSETS = new URL("../handbook-assets/", import.meta.url);
// The frame inherits the workbench's policy. In the page's own, Firefox would take 'self' for the blob, and block the assets.
const LEFT_OUT = /^<(meta http-equiv="Content-Security-Policy"|script src="search-index).*/gm;
const READERS = [["players", "For players"], ["gm", "For the GM"]];

export function show(main, params, signal) {
  const books = booksFor(params);
  const latest = new Latest(signal);
  const [holder, frame] = [h("div.handbook-holder"), h("iframe", { title: "The handbook" })];
  let [reader, place, made, address] = [params.get("for") === "gm" ? "gm" : "players", params.get("page") ?? "index.html"];
  const pairs = (stack) => [...stack.map((book) => ["book", book]), ["for", reader === "gm" && reader]];

  const open = (wanted) => {
    const [name, part] = wanted.split("#");
    if (!Object.hasOwn(made.files, name)) return open("index.html");
    note([...pairs(books), ["page", (place = wanted) !== "index.html" && wanted]]);
    // A book's own quotes have been escaped, so these are the page's.
    const html = made.files[name].replace(/"(handbook\.(css|js))"/g, `"${ASSETS}$1"`).replace(LEFT_OUT, "");
    URL.revokeObjectURL(address);
    address = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    return frame.contentWindow.location.replace(part ? `${address}#${part}` : address);
  };
  frame.addEventListener("load", () => {
    const { contentWindow: inner } = frame;
    const index = made.files["search-index.js"];
    inner.handbookIndex = JSON.parse(index.slice(index.indexOf("["), index.lastIndexOf("]") + 1));
    inner.document.documentElement.dataset.theme ||= document.documentElement.style.colorScheme;
    inner.addEventListener("click", (event) => {
      const href = event.target.closest("a")?.getAttribute("href");
      if (!href) return;
      event.preventDefault();
      history.pushState(null, "", location.href);
      open(href.startsWith("#") ? place.split("#")[0] + href : href);
    });
  });

  const saving = button("Download", () => download(`handbook-for-${reader}.zip`, bytesOf(made.zip)), "", { title: "As HTML and as Markdown" });
  const write = async () => {
    saving.disabled = true;
    fill(holder, h("p.working", h("span.spinner"), "Writing the handbook…"));
    try {
      const written = await latest.ask("handbook", { books, players: reader === "players" });
      if (!written) return;
      made = written;
      saving.disabled = false;
      fill(holder, frame);
      open(place);
    } catch (error) {
      fill(holder, errorBox(error));
    }
  };
  const book = bookMenu(books, (stack) => go(addressOf("/handbook", pairs(stack))));
  book.ariaLabel = "Book";
  const readers = segments("Who it is for", READERS, reader, (chosen) => write((reader = chosen)));
  main.append(h("div.page.handbook-page", h("h1.unseen", "Handbook"), h("div.row", book, readers, saving), holder));
  signal.addEventListener("abort", () => URL.revokeObjectURL(address));
  onFiles(isBook, write, signal);
  write();
}
