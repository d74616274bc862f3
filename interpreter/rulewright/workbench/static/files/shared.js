// Links that hold a question and the GM's own books, and the page on which one is opened.
import { IS_SITE, addressOf, go, sealedAddress } from "../parts/address.js";
import { button, card, count, dialog, field, fill, form, h, textBox, working } from "../parts/dom.js";
import { errorBox, placeErrors } from "../parts/errors.js";
import { once } from "../parts/once.js";
import { call } from "../parts/server.js";
import { refreshFolder } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";

/** The characters that a message holds in the strictest of the common chat programs. */
const CHAT_LIMIT = 2000;
/** A little over what Python takes, so that it is Python that refuses. */
const MOST_SENT = 260_000;
const NOT_OF_THE_QUESTION = ["book", "file", "line", "shared"];

/** `asked` gives `{view, books, question, typed}`: the question as pairs, and by file any text that is not saved. */
export function shareButton(asked, signal, style = "") {
  const share = async () => {
    const { view, books, question, typed = {} } = asked();
    const pairs = [...question].filter(([name, value]) => value && !NOT_OF_THE_QUESTION.includes(name));
    const { code, files } = await call("share", { view, books, question: pairs, typed });
    showLink(sealedAddress("/edit", "shared", code), files, signal);
  };
  return button("Share", once(share), style, { name: "share" });
}

function showLink(link, files, signal) {
  const box = textBox({ name: "link", value: link, readonly: true, onfocus: () => box.select() });
  const copied = h("span.hint", { role: "status" });
  const copy = async () => {
    box.focus();
    const isCopied = await (navigator.clipboard?.writeText(link).then(() => true, () => false) ?? document.execCommand("copy"));
    fill(copied, isCopied ? "Copied." : "Press Ctrl+C to copy it.");
  };
  const holds = files.length ? `The link holds the question and the whole of ${files.join(", ")}, foes and comments too.` : "The link holds the question.";
  const length = `At ${count(link.length)} characters, it is too long for some chat programs. Send it by email, or in a file.`;
  const local = "It leads to your own computer. Others can paste it under House rules, in any Rulewright page of their own.";
  const parts = [
    h("p", holds, " Nothing is stored anywhere else."),
    field("Link", box, !IS_SITE && local),
    link.length > CHAT_LIMIT && h("p.banner", length),
    h("div.row", button("Copy the link", copy, "primary"), copied),
  ];
  dialog("Share", signal, h("div.stack", parts)).classList.add("narrow");
  box.focus();
}

/** For a link that was made at another address. */
export function linkBox() {
  const link = textBox({ name: "link", placeholder: "Paste it here" });
  const open = () => {
    const [, code] = link.value.replaceAll(/\s/g, "").match(/[#?]shared=([\w-]*)/) ?? [];
    if (code === undefined) placeErrors(asking, { field: "link", message: "this is not a link that Share has made; paste the whole of it" });
    else go(sealedAddress("/edit", "shared", code.slice(0, MOST_SENT)));
  };
  const asking = form("stack", open, field("A link that someone has shared", link), h("div.row", h("button", "Open the link")));
  return card("Open a link", null, asking);
}

const FATES = {
  new: () => "will be added to your files",
  same: ({ name, place }) => (name === place ? "you have it already" : `you have it already, as ${place}`),
  renamed: ({ place }) => `will be added as ${place}, since yours differs`,
};

/** Nothing is written until the visitor says so, since any web page can send a browser to a link. */
export async function showShared(main, whole, signal) {
  const code = whole.slice(0, MOST_SENT);
  const [body, trouble] = [h("div.stack", working("Reading the link…")), h("div")];
  const back = h("a.quiet", { href: addressOf("/edit") }, "Go to your files");
  // In a site the link is the view's address, which its tab would lead back to.
  document.querySelector("a[data-view][aria-current]").href = back.getAttribute("href");
  main.append(h("div.page.shared-page", h("section.card", h("h1", "Shared with you"), body)));
  const lead = ({ view, books, file, question }) => {
    const named = view === "/edit" && file ? [["file", file]] : books.map((book) => ["book", book]);
    // Back should not lead to the link, which would only lead here again.
    history.replaceState(null, "", addressOf(named[0][0] === "file" ? "/edit" : "/roll", [...named, ...asked(question)]));
    dispatchEvent(new PopStateEvent("popstate"));
  };
  const add = async () => {
    const added = await call("open-link", { code, add: true });
    await refreshFolder();
    toast(`Added ${added.arrivals.filter(({ fate }) => fate !== "same").map(({ place }) => place).join(", ")} to your files.`);
    if (!signal.aborted) lead(added);
  };
  const arrival = (one) =>
    h(
      "li",
      h("div.file-name", h("strong", one.title || one.place), h("span.hint", `${one.name === "." ? one.place : one.name} · ${FATES[one.fate](one)}`)),
      Object.entries(one.texts).map(([file, text]) => h("details.peek", h("summary", `Read ${file}`), h("pre", { tabindex: 0 }, text))),
    );
  try {
    const shared = await call("open-link", { code, add: false }, { signal });
    if (shared.arrivals.every(({ fate }) => fate === "same")) return lead(shared);
    const words = asked(shared.question).map(([name, value]) => (name === "what" ? value : `${name.replace(/^(in|set)\./, "")}=${value}`));
    const submit = button("Add and see the odds", once(add, trouble), "primary");
    fill(body, words.length > 0 && h("p", "The question: ", h("code", words.join(" "))), h("ul.file-rows", shared.arrivals.map(arrival)));
    body.append(h("p.doc", "None of your own files will be changed."), trouble, h("div.row", submit, back));
    return submit.focus();
  } catch (error) {
    fill(body, !error.isUnanswered && errorBox(error), h("div.row", back));
    if (error.isUnanswered) throw error;
    return undefined;
  }
}

const asked = (question) => question.filter(([name]) => !NOT_OF_THE_QUESTION.includes(name));
