// Builds an encounter, says how hard it is, saves it and starts it.
import { fileMenu } from "../files/actions.js";
import { addressOf, go, note } from "../parts/address.js";
import { button, card, field, fill, h, onSaveKey, prose, refill, sentence, textBox, working } from "../parts/dom.js";
import { clearErrors } from "../parts/errors.js";
import { firstClick, oneAtATime } from "../parts/once.js";
import { call } from "../parts/server.js";
import { filesOf, putBack } from "../parts/shelf.js";
import { toast } from "../parts/toast.js";
import { Draft } from "./draft.js";
import { Hardness } from "./hardness.js";
import { Lineup, placeFault } from "./lineup.js";
import { Scene } from "./scene.js";
import { Starting } from "./starting.js";

export async function showBuilder(main, params, signal) {
  const draft = new Draft(params, signal);
  const waiting = main.appendChild(
    h("div.page", working("Opening the encounter…"), h("a", { href: addressOf("/fight") }, "All fights")),
  );
  await draft.open(params.get("party")).catch((error) => (waiting.firstChild.remove(), Promise.reject(error)));
  if (signal.aborted) return;
  note(draft.pairs);
  waiting.replaceWith(new Builder(draft).element);
}

class Builder {
  #parts = Object.fromEntries(["title", "state", "banner", "trouble", "refusal"].map((name) => [name, h(`div.builder-${name}`)]));
  #alone = oneAtATime();

  constructor(draft) {
    const { title, state, banner, trouble, refusal } = this.#parts;
    Object.assign(this, { draft, hardness: new Hardness(draft), starting: new Starting(draft) });
    const start = button("Start the fight", () => this.#once(refusal, () => this.#start()), "primary");
    this.element = h(
      "div.page.builder",
      h("h1.unseen", "Encounter"),
      h(
        "div.stack",
        card("Encounter", state, banner, title, new Lineup(draft).element, trouble),
        card("Where and how", null, new Scene(draft).element),
      ),
      h(
        "div.stack.builder-side",
        // First, since the odds grow as they arrive, and would move its button from under a finger.
        card("Play it", h("a", { href: addressOf("/fight") }, "All fights"), this.starting.element, start, refusal),
        this.hardness.element,
      ),
    );
    draft.addEventListener("form", () => this.#drawTitle());
    draft.addEventListener("edit", () => (fill(refusal), this.#drawState()));
    draft.addEventListener("checked", () => this.#drawTrouble());
    onSaveKey(() => this.#save(false), draft.signal);
    this.#drawTitle();
    this.#drawState();
  }

  #drawTitle() {
    const { plan, doc } = this.draft;
    const oninput = ({ target }) => ((plan.title = target.value), this.draft.changed(false));
    refill(
      this.#parts.title,
      field("Title", textBox({ name: "title", value: plan.title, placeholder: "Ambush at the ford", oninput }), doc && prose(doc)),
    );
  }

  #drawState() {
    const { draft } = this;
    const { plan, isEdited, isOvertaken, id } = draft;
    const revert = (label) => button(label, () => this.#once(this.#parts.banner, () => draft.revert()), "quiet", { name: "revert" });
    const said = isEdited ? "Not saved" : plan.file ? `Saved in ${plan.file}` : id && "Bundled: saving makes your own copy";
    const text = plan.file && !isOvertaken && h("a.quiet", { href: addressOf("/edit", [["file", plan.file]]) }, "Text");
    const copy = (label) => button(label, firstClick(() => this.#save(true)), "quiet", { name: "copy" });
    refill(
      this.#parts.state,
      h("span.hint", { role: "status" }, said),
      isEdited && !isOvertaken && revert(id ? "Drop changes" : "Start again"),
      text,
      text && copy("Save a copy"),
      button("Save", () => this.#save(false), "", { name: "save" }),
      text && fileMenu(plan.file, draft.signal),
    );
    const isThere = filesOf("encounter").some(({ file }) => file === plan.file);
    const why = `${plan.file} has been ${isThere ? "changed" : "renamed or deleted"} elsewhere. What is here has not been saved.`;
    const isTold = isOvertaken && !draft.isSaving && (isEdited || !isThere);
    refill(
      this.#parts.banner,
      isTold && h("p.banner", { role: "alert" }, why, copy("Save mine as a copy"), isThere && revert("Load the other")),
    );
  }

  #drawTrouble() {
    const { trouble, checked } = this.draft;
    clearErrors(this.element);
    fill(this.#parts.trouble, trouble ? placeFault(this.element, trouble) : checked?.warnings.map((text) => h("p.banner", sentence(text))));
  }

  #once(where, action) {
    return this.#alone(() => (this.hardness.pause(), action())).catch((error) => {
      if (this.draft.signal.aborted) return;
      const box = placeFault(this.element, error);
      if (box) fill(where, box);
      else this.element.querySelector("[aria-invalid]")?.focus();
      this.hardness.renew();
    });
  }

  async #start() {
    const { plan, signal } = this.draft;
    fill(this.#parts.refusal, working("Setting up…"));
    const { file } = await call("start-encounter", { plan, ...this.starting.chosen }, { signal }).finally(() => fill(this.#parts.refusal));
    go(addressOf("/fight", [["file", file]]));
  }

  #save(asCopy) {
    const { draft } = this;
    if (!asCopy && draft.plan.file && !draft.isEdited && !draft.isOvertaken) return;
    return this.#once(this.#parts.trouble, async () => {
      const { file, text } = draft.plan;
      await draft.save(asCopy);
      if (!draft.signal.aborted) note(draft.pairs);
      const { version, plan } = draft;
      toast(`Saved in ${plan.file}.`, file === plan.file && (() => putBack([{ file, text, version }])));
    });
  }
}
