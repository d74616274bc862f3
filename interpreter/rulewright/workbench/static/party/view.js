// Party: the players' characters.
import { h } from "../parts/dom.js";

export function show(main) {
  main.append(h("div.page", h("h1", "Party")));
}
