// The story so far, with its latest lines in view.
import { h } from "../parts/dom.js";
import { eventItem } from "../parts/trace.js";

export class Story {
  #log = h("ol.log");
  #holder = h("div.log-holder", { role: "log", "aria-label": "Events", tabindex: 0, "data-key": "l" }, this.#log);
  #said = h("p.said");
  #logged = [];
  #isAtTheEnd = true;
  element = h("section.fight-log.card", { "aria-label": "Story" }, this.#holder, this.#said);

  constructor() {
    const holder = this.#holder;
    // Its room comes and goes with the question's, and a scroll that comes of that is not the reader's.
    const size = () => `${holder.clientWidth} ${holder.clientHeight}`;
    let known = "";
    holder.addEventListener("scroll", () => {
      if (size() === known) this.#isAtTheEnd = holder.scrollTop + holder.clientHeight > holder.scrollHeight - 40;
    });
    new ResizeObserver(() => ((known = size()), this.#isAtTheEnd && this.#toTheEnd())).observe(holder);
  }

  #toTheEnd() {
    this.#holder.scrollTop = this.#holder.scrollHeight;
    this.#isAtTheEnd = true;
  }

  /** Only what is new is added, so that a screen reader tells just that, and opened rolls stay open. `said` goes under it. */
  draw({ events, events_left_out }, said) {
    const all = events_left_out ? [{ kind: "note", text: "Earlier events are left out.", depth: 0, trace: [] }, ...events] : events;
    let same = 0;
    while (same < all.length && all[same].text === this.#logged[same]?.text) same++;
    [...this.#log.children].slice(same).forEach((item) => item.remove());
    this.#log.querySelectorAll(".fresh").forEach((item) => item.classList.remove("fresh"));
    for (const event of all.slice(same)) this.#log.appendChild(eventItem(event)).classList.toggle("fresh", this.#logged.length > 0);
    this.#logged = all;
    this.#said.textContent = said;
    this.#toTheEnd();
  }
}
