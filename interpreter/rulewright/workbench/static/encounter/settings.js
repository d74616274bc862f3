// Boxes for the values that an encounter may give: a fighter's fields, the fight's, and the book's constants.
import { adder, asLeft, button, field, h, menu, prose, textBox, words } from "../parts/dom.js";

const said = (word) => ({ true: "yes", false: "no" })[word] ?? words(word);

/** `setting` is as the book offers it. Left empty, it is as usual. */
function settingField(setting, name, value, onchange) {
  const { choices = [], usual = "", doc } = setting;
  const oninput = ({ target }) => onchange(target.value);
  const isListed = choices.length > 0 && (!value || choices.includes(value));
  const control = isListed
    ? menu(
        { name, oninput },
        [["", choices.includes(usual) ? `${said(usual)} (as usual)` : "as usual"], ...choices.map((word) => [word, said(word)])],
        value,
      )
    : textBox({ name, oninput, value, placeholder: /^[\w.+-]{1,16}$/.test(usual) ? usual : "as usual" });
  return field(words(setting.name), control, doc && prose(doc));
}

/** One that writes into `values`. */
export function boundField(draft, values, setting, prefix) {
  return settingField(setting, `${prefix}.${setting.name}`, values[setting.name] ?? "", (text) => {
    if (text) values[setting.name] = text;
    else delete values[setting.name];
    draft.changed(false);
  });
}

/** The values that are given, but for those `elsewhere`, and a menu to give another. */
export function givenFields(draft, values, settings, prefix, label, elsewhere) {
  const named = (name) => settings.find((one) => one.name === name) ?? { name };
  const given = (name) => {
    const element = settingField(named(name), `${prefix}.${name}`, values[name], (text) => ((values[name] = text), draft.changed(false)));
    const remove = () => draft.undoably(`${words(name)} is as usual again.`, () => delete values[name]);
    return h("div.given-value", element, button("×", remove, "quiet", { "aria-label": `Leave ${words(name)} as usual` }));
  };
  const add = (name) => {
    values[name] = "";
    draft.changed();
    document.querySelector(`[name="${CSS.escape(`${prefix}.${name}`)}"]`)?.focus();
  };
  const others = settings.map(({ name }) => name).filter((name) => !Object.hasOwn(values, name) && !elsewhere.includes(name));
  return [
    Object.keys(values)
      .filter((name) => !elsewhere.includes(name))
      .map(given),
    others.length > 0 &&
      adder(
        label,
        others.sort().map((name) => [name, words(name)]),
        add,
        `${prefix} more`,
      ),
  ];
}

export const fold = (opened, key, summary, ...children) =>
  h("details.fold", asLeft(opened, key), h("summary", summary), h("div.stack", children));
