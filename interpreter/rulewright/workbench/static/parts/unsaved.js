// The editor's unsaved text, in this tab and in others. A "change" event tells when there may be more or less of it.
import { manuscripts } from "../edit/manuscript.js";
import { DraftCopies } from "./draft-copies.js";
import { draftsOf } from "./keeping.js";
import { call } from "./server.js";
import { shelf } from "./shelf.js";
import { kept } from "./storage.js";

const COPY_MILLISECONDS = 500;
let timer = null;

export const unsaved = new EventTarget();
const tell = () => unsaved.dispatchEvent(new Event("change"));

export const drafts = draftsOf("draft", (dropped) => {
  if (dropped) copies.noteDropped(dropped);
  timer ??= setTimeout(() => ((timer = null), copyDrafts()), COPY_MILLISECONDS);
  tell();
});
export const copies = new DraftCopies(drafts, kept, call);
export const copyDrafts = () => copies.sync().then(tell);
export const manuscriptOf = manuscripts(drafts, call);

/** The first release kept one draft of each file for all tabs. */
function takeInOldDrafts() {
  const start = `draft ${shelf.listing.folder} `;
  for (const [key, { text, base }] of kept.under(start)) {
    const id = `old${Math.random().toString(36).slice(2)}`;
    const draft = { id, revision: 1, name: key.slice(start.length), value: { text, version: base?.version }, at: Date.now(), isLeft: true };
    if (kept.set(drafts.start + id, draft)) kept.set(key, null);
  }
}

export function resumeDrafts() {
  drafts.resume(shelf.listing.folder);
  takeInOldDrafts();
  copyDrafts();
  shelf.addEventListener("back", copyDrafts);
  addEventListener("beforeunload", (event) => copies.isCurrent || (copyDrafts(), event.preventDefault()));
}
