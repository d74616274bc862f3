// A rest, or anything else that the members do side by side between fights.
import { button, checkBox, dialog, field, fill, h, menu, prose, sentence, textBox, words, working } from "../parts/dom.js";
import { errorBox } from "../parts/errors.js";
import { firstClick, sendingForm } from "../parts/once.js";
import { call } from "../parts/server.js";
import { label } from "./controls.js";

function inputFor(given, rest, names) {
  const isPicked = rest.picked.includes(given.name);
  const usual = isPicked ? "As the book would choose" : given.default === null ? "Choose…" : "As usual";
  const options =
    given.type === "fighter"
      ? names
      : given.type === "boolean"
        ? [
            ["true", "yes"],
            ["false", "no"],
          ]
        : given.choices.map((word) => [word, words(word)]);
  const control = options.length
    ? menu({ name: given.name }, [["", usual], ...options])
    : textBox({ name: given.name, placeholder: given.default ?? "" });
  return field(label(given.name), control, given.doc && prose(given.doc));
}

function outcome({ story, changes, notes }) {
  const changed = changes.map(([name, told]) => h("li", h("strong", name), ` ${told.join(", ")}`));
  return [
    h("ul.rest-changes", changed.length ? changed : h("li", "Nothing that lasts has changed.")),
    notes.map((text) => h("p.notice", sentence(text))),
    story.length > 0 &&
      h(
        "details.fold",
        { open: story.length < 12 },
        h("summary", "What happened"),
        story.map((text) => h("p.doc", text)),
      ),
  ];
}

/** Ends when the dialog is closed. `done` and `undo` each take the result. */
export async function openRest(page, done, undo) {
  const body = h("div.stack", working("Reading the book…"));
  const box = dialog("Between fights", page.signal, body);
  const closed = new Promise((resolve) => box.addEventListener("close", () => resolve(null)));
  const names = page.party.members.map(({ name }) => name);
  const draw = (rests) => {
    const some = (isRest) => rests.filter((one) => one.is_rest === isRest).map(({ name, title }) => [name, sentence(title)]);
    const [doc, inputs] = [h("p.doc"), h("div.fields")];
    const onchange = () => {
      const rest = rests.find(({ name }) => name === choice.value);
      fill(doc, prose(rest?.doc ?? "This book has nothing for a party to do between fights."));
      fill(inputs, rest?.inputs.map((given) => inputFor(given, rest, names)) ?? []);
    };
    const choice = menu({ name: "maneuver", onchange }, [
      { group: "Rests and care", options: some(true) },
      { group: "Any other maneuver", options: some(false) },
    ]);
    const who = h(
      "fieldset.who-rests",
      { "data-field": "who" },
      h("legend", "Who"),
      names.map((name) => checkBox(name, { value: name, checked: true })),
    );
    const send = async () => {
      const typed = Object.fromEntries([...inputs.querySelectorAll("[name]")].map(({ name, value }) => [name, value]));
      const ticked = [...who.querySelectorAll(":checked")].map(({ value }) => value);
      const result = await call("rest", {
        file: page.file,
        version: page.party.version,
        maneuver: choice.value,
        inputs: typed,
        who: ticked,
      });
      await done(result);
      const takeBack = () =>
        undo(result).then(
          () => box.close(),
          (error) => body.prepend(errorBox(error)),
        );
      const close = button("Done", firstClick(() => box.close()), "primary");
      const again = button("Another", () => draw(rests));
      fill(
        body,
        h("h3", choice.selectedOptions[0].text),
        outcome(result),
        h("div.row", close, again, result.undo.length > 0 && button("Undo", takeBack, "quiet")),
      );
      close.focus();
    };
    onchange();
    fill(body, sendingForm(send, "Do it", field("What", choice), doc, inputs, who));
    choice.focus();
  };
  await call("rests", { books: page.party.books }).then(draw, (error) => fill(body, errorBox(error)));
  return closed;
}
