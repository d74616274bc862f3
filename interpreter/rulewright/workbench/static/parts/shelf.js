// What the folder holds, kept up to date, and the menu of books.
import { fill, menu } from "./dom.js";
import { call } from "./server.js";

const POLL_MILLISECONDS = 1000;

/**
 * `books` is the stack that was last chosen, in any view. A "change" event tells of any file's change, and a "back"
 * event that the workbench answers again after a time in which it did not.
 */
export const shelf = Object.assign(new EventTarget(), { listing: null, books: [] });

const listings = { asked: 0, shown: 0 };
let wasAway = false;
addEventListener("unanswered", () => (wasAway = true));

export async function refreshFolder() {
  const number = ++listings.asked;
  const listing = await call("listing", {}).catch(() => null);
  if (number < listings.shown) return;
  listings.shown = number;
  document.querySelector("#offline").hidden = Boolean(listing);
  if (!listing) return;
  const [before, isBack] = [shelf.listing, wasAway];
  [shelf.listing, wasAway] = [listing, false];
  if (before && isBack) shelf.dispatchEvent(new Event("back"));
  if (before && JSON.stringify(before.files) !== JSON.stringify(listing.files)) shelf.dispatchEvent(new Event("change"));
}

export async function watchFolder() {
  const pause = () => new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
  for (await refreshFolder(); !shelf.listing; await refreshFolder()) await pause();
  (async () => {
    for (;;) {
      await pause();
      if (!document.hidden) await refreshFolder();
    }
  })();
}

export const filesOf = (...kinds) => shelf.listing.files.filter(({ kind }) => kinds.includes(kind));

/** Calls `action` whenever a file that `matters` comes, goes or changes, and when the workbench is back. */
export function onFiles(matters, action, signal) {
  const stamps = () => JSON.stringify(shelf.listing.files.filter(matters));
  let seen = stamps();
  shelf.addEventListener("change", () => seen !== (seen = stamps()) && action(), { signal });
  shelf.addEventListener("back", () => ((seen = stamps()), action()), { signal });
}

export const fileCalled = (name) => shelf.listing.files.find(({ file }) => file === name);

export const isBook = ({ kind }) => kind === "rulebook";

const games = () => shelf.listing.books.filter((book) => !book.cookbook && book.id !== "play");

/** These books, and all that they are laid over. */
export function withThoseUnder(books) {
  const all = new Set(books);
  for (const book of all) {
    const own = filesOf("rulebook").filter((one) => one.book === book);
    for (const under of shelf.listing.books.find(({ id }) => id === book)?.extends ?? own.flatMap(({ uses }) => uses)) all.add(under);
  }
  return [...all].filter((book) => book !== "play");
}

export const hasBook = (book) => shelf.listing.books.some(({ id }) => id === book) || filesOf("rulebook").some((own) => own.book === book);

/** Those that the address names, else the last chosen, else the folder's first, else a bundled one. */
export function booksFor(params) {
  const named = params.getAll("book");
  shelf.books = named.length ? named : shelf.books.filter(hasBook);
  if (!shelf.books.length) shelf.books = [filesOf("rulebook")[0]?.book ?? games()[0].id];
  return shelf.books;
}

export const ownBooks = () => [...new Set(filesOf("rulebook").map(({ book }) => book))];

const followers = new WeakMap();
shelf.addEventListener("change", () => document.querySelectorAll("[data-follows-books]").forEach((one) => followers.get(one)?.()));

/** While `element` is on the page, `redraw` is called whenever a book comes or goes. */
export function followingBooks(element, redraw) {
  let seen = ownBooks().join("\n");
  followers.set(element, () => seen !== (seen = ownBooks().join("\n")) && redraw());
  element.toggleAttribute("data-follows-books", true);
  return element;
}

/** A chosen book that has gone stays chosen, unless `instead` is there to give others. */
export function bookMenu(books, onchange, instead) {
  const made = plainBookMenu(books, onchange);
  return followingBooks(made, () => {
    const chosen = made.value.split("\n");
    const fresh = plainBookMenu(instead && !chosen.every(hasBook) ? instead() : chosen);
    const { value } = fresh;
    fill(made, [...fresh.children]);
    made.value = value;
  });
}

function plainBookMenu(books, onchange) {
  const key = (stack) => stack.join("\n");
  const titled = (book) => [book.id, book.title ? `${book.id} · ${book.title}` : book.id];
  const own = ownBooks();
  const known = [...own, ...shelf.listing.books.map(({ id }) => id)];
  const stacks = [...new Set([shelf.listing.start, books].map(key))].filter((one) => one && !known.includes(one));
  const options = [
    ...stacks.map((stack) => [stack, stack.replaceAll("\n", " + ")]),
    { group: "Your files", options: own },
    { group: "Bundled games", options: games().map(titled) },
    { group: "Cookbook house rules", options: shelf.listing.books.filter((book) => book.cookbook).map(titled) },
  ];
  return menu({ name: "book", onchange: ({ target }) => onchange(target.value.split("\n")) }, options, key(books));
}

/** Takes back a job's writes, by the `undo` that it gave. It is refused if a file has been changed since. */
export async function putBack(saves) {
  for (const save of saves) await call("save", save);
  await refreshFolder();
}
