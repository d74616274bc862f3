// Unsaved text, from this tab and from others, as it is offered back.
import { addressOf, go } from "../parts/address.js";
import { button, card, h, refill, when } from "../parts/dom.js";
import { once } from "../parts/once.js";
import { call } from "../parts/server.js";
import { fileCalled, refreshFolder, shelf } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { copies, copyDrafts, drafts, manuscriptOf, unsaved } from "../parts/unsaved.js";

/** Files that are gone, and whose text has been asked for all the same, for the next time that they are opened. */
export const wantedBack = new Set();

export const typedWhen = ({ at, isOwn, isLeft }) => `typed ${isOwn ? "in this tab" : isLeft ? "earlier" : "in another tab"}, ${when(at)}`;

/** The one file that holds this version, if just one does. */
export function renamedTo(version) {
  const twins = shelf.listing.files.filter((one) => version && one.version === version);
  return twins.length === 1 ? twins[0].file : null;
}

const isSame = (one) => (other) => one.name === other.name && one.value.text === other.value.text;

/** Each text once. */
export function offers() {
  const all = [...drafts.own.map((draft) => ({ ...draft, isOwn: true })), ...copies.others];
  return all.filter((draft, index) => all.findIndex(isSame(draft)) === index);
}

/** Opens it in the editor, as the text of `file`. */
export async function carryOn(offer, file) {
  if (!offer.isOwn) await manuscriptOf(file).takeOver(offer);
  else if (file !== offer.name) await manuscriptOf(offer.name).moveTo(manuscriptOf(file));
  wantedBack.add(file);
  go(addressOf("/edit", [["file", file]]));
}

export async function discardOffer(offer) {
  const twins = copies.others.filter(isSame(offer));
  if (!offer.isOwn && !twins.length) return;
  const kept = await (offer.isOwn ? manuscriptOf(offer.name).discard() : call("discard", { file: offer.name, text: offer.value.text }));
  twins.forEach((draft) => drafts.drop(draft));
  if (!kept) return;
  await refreshFolder();
  toast(`Discarded the unsaved text of ${offer.name}.`, async () => {
    await manuscriptOf(offer.name).takeOver(offer).catch((error) => error.isUnanswered || Promise.reject(error));
    await call("purge", { ids: [kept.id] });
    unsaved.dispatchEvent(new Event("change"));
  });
}

/** The text of the file `shown` is unfolded. */
export function offersCard(shown, signal) {
  const [list, trouble] = [h("ul.file-rows"), h("div")];
  const element = card("Unsaved text", null, list, trouble);
  let drawn = null;
  const attempt = once((action) => action(), trouble);
  const doing = (action) => () => attempt(action);
  const row = (offer) => {
    const { name, value, id } = offer;
    const twin = !fileCalled(name) && renamedTo(value.version);
    const fate = fileCalled(name) ? "" : twin ? `; the file is now ${twin}` : "; the file is gone";
    return h(
      "li.offer",
      h("div.file-name", h("strong", name), h("span.hint", typedWhen(offer) + fate)),
      button("Carry on", doing(() => carryOn(offer, twin || name)), "small", { name: `open ${id}`, "aria-label": `Carry on with ${name}` }),
      button("Discard", doing(() => discardOffer(offer)), "small", { name: `discard ${id}`, "aria-label": `Discard the text of ${name}` }),
      h("details.peek", { open: name === shown }, h("summary", "The text"), h("pre", { tabindex: 0 }, value.text)),
    );
  };
  const draw = () => {
    const all = offers();
    if (drawn === (drawn = JSON.stringify([all.map(({ id, revision }) => [id, revision]), shelf.listing.files]))) return;
    element.hidden = !all.length;
    refill(list, all.map(row));
  };
  for (const source of [unsaved, shelf]) source.addEventListener("change", draw, { signal });
  draw();
  copyDrafts();
  return element;
}
