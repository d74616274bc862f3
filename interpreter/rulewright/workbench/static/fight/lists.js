// The encounters to play, and the fights to go on with.
import { addressOf } from "../parts/address.js";
import { card, fill, h, sentence, when, words } from "../parts/dom.js";
import { keptForm } from "../parts/kept-form.js";
import { Latest } from "../parts/server.js";
import { filesOf, onFiles, shelf } from "../parts/shelf.js";

export const isHalfBuilt = (pair) => keptForm(`encounter ${new URLSearchParams([pair])}`).value !== null;

const item = (pair, title, detail, aside) =>
  h("li", h("a", { href: addressOf("/fight", [pair]) }, h("span", title, h("small.hint", detail)), h("span.hint", aside)));

function encounterItem(id, title, books) {
  const pair = ["encounter", id];
  return item(pair, title || id, books.join(" + "), isHalfBuilt(pair) && "changes not saved");
}

function standingWords({ round, who, outcome }) {
  if (outcome) return `${sentence(words(outcome))}, in round ${round}`;
  return round && [round === "0" ? "Before round 1" : `Round ${round}`, who && `${words(who)} is up`].filter(Boolean).join(", ");
}

function fightItem({ file, title, stamp }, standing = {}) {
  const detail = [standing.sides?.map(words).join(" against "), standingWords(standing)].filter(Boolean).join(" · ");
  return item(["file", file], title || file, detail, [when(parseInt(stamp) / 1e6), h("small.hint", file)]);
}

export function showLists(main, signal) {
  const [own, fights] = [h("ul.links"), h("ul.links.saved-fights")];
  const latest = new Latest(signal);
  const drawOwn = () =>
    fill(
      own,
      filesOf("encounter").map(({ file, title, uses }) => encounterItem(file, title, uses)),
    );
  let standings = {};
  const drawFights = () => {
    const newest = filesOf("fight").sort((one, other) => parseInt(other.stamp) - parseInt(one.stamp));
    fill(
      fights,
      newest.map((one) => fightItem(one, standings[one.file])),
      !newest.length && h("li.hint", "None yet. Every fight is saved step by step."),
    );
  };
  const readFights = async () => {
    standings = (await latest.ask("standings", {}).catch(() => null)) ?? standings;
    drawFights();
  };
  onFiles(({ kind }) => kind === "fight", readFights, signal);
  onFiles(({ kind }) => kind === "encounter", drawOwn, signal);
  drawOwn();
  drawFights();
  const bundled = shelf.listing.encounters.map(({ id, title, books }) => encounterItem(id, title, books));
  const fresh = h(
    "a.button.primary",
    { href: addressOf("/fight", [["new", 1]]) },
    isHalfBuilt(["new", 1]) ? "Go on with the new one" : "New encounter",
  );
  const samples = h(
    "details.fold",
    { open: !filesOf("encounter").length },
    h("summary", "Bundled", h("span.count", bundled.length)),
    h("ul.links", bundled),
  );
  const cards = [card("Encounters", fresh, own, samples), card("Saved fights", null, fights)];
  main.append(h("div.page.fight-lists", h("h1.unseen", "Fight"), filesOf("fight").length ? cards.reverse() : cards));
  return readFights();
}
