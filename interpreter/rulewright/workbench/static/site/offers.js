// Offers the site's version of a book to a visitor who has changed or deleted theirs.
import { button, fill, h, listed } from "../parts/dom.js";
import { once } from "../parts/once.js";
import { call } from "../parts/server.js";
import { onFiles, refreshFolder } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { differing, giveAgain, takePublished } from "./published.js";

let published = {};

async function takeTheSites(names) {
  let isReplaced = false;
  for (const file of names) {
    if (await giveAgain(file, published[file])) continue;
    await call("save-over", { file, text: published[file], version: (await call("read", { file })).version });
    isReplaced = true;
  }
  await refreshFolder();
  toast(`You have the site's ${listed(names)}.${isReplaced ? " Yours is under Deleted files, in House rules." : ""}`);
}

/** Brings the visitor up to date with the site's `files`. It gives a banner if they have something to decide. */
export async function followPublished(files) {
  const clashes = await takePublished((published = files));
  const trouble = h("div");
  const settle = once(async (isTaken) => {
    if (isTaken) await takeTheSites(clashes);
    await takePublished(files, true);
    banner.remove();
  }, trouble);
  const choices = [button("Take the site's", () => settle(true)), button("Keep mine", () => settle(false))];
  const said = `This site has a new version of ${listed(clashes)}, but you have changed yours.`;
  const banner = h("div.banner", { role: "alert" }, h("span", said), choices, trouble);
  return clashes.length > 0 && banner;
}

/** For the list of files. */
export function publishedOffers(signal) {
  const [list, trouble] = [h("div.stack"), h("div")];
  const offer = (name) =>
    h("div.row", h("span.doc", `You do not have the site's version of ${name}.`), button("Get it", once(() => takeTheSites([name]), trouble), "small"));
  const draw = async () => fill(list, (await differing(published)).map(offer));
  onFiles(() => true, draw, signal);
  draw();
  return [list, trouble];
}
