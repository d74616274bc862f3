"""Who is up, the options, everyone's state and the latest lines are in view together, in every bundled game."""

import pytest
from playwright.sync_api import expect

import rulewright

SCREENS = [(1280, 800), (1366, 650), (1180, 820), (820, 1180)]
GAMES = {
    "bounty": ("smuggler", "bounty_hunter", "stormtrooper", "scout_trooper"),
    "d20": ("warrior", "mage", "orc", "goblin"),
    "d6": ("smuggler", "bounty_hunter", "stormtrooper", "thug"),
    "d6-house": ("smuggler", "bounty_hunter", "stormtrooper", "thug"),
    "fabletop": ("adventurer", "adventurer", "brute", "guard"),
    "ffg": ("smuggler", "hired_gun", "bounty_hunter", "stormtrooper"),
    "ffg-house": ("smuggler", "hired_gun", "bounty_hunter", "stormtrooper"),
    "gurps": ("swordsman", "soldier", "raider", "gunman"),
    "gurps-house": ("swordsman", "soldier", "raider", "gunman"),
}

FAULTS = """() => {
  const faults = [];
  const named = (one) => one.textContent.slice(0, 40) || one.ariaLabel;
  const inView = (one) => {
    const box = one.getBoundingClientRect();
    const frames = [{top: 0, left: 0, bottom: innerHeight, right: innerWidth}];
    for (let outer = one.parentElement; outer; outer = outer.parentElement) {
      if (getComputedStyle(outer).overflow !== "visible") frames.push(outer.getBoundingClientRect());
    }
    return box.height > 0 && frames.every((frame) =>
      box.top >= frame.top - 1 && box.left >= frame.left - 1 && box.bottom <= frame.bottom + 1 && box.right <= frame.right + 1);
  };
  const all = (selector) => [...document.querySelectorAll(selector)].filter((one) => one.checkVisibility());
  const needed = [".round", ".now", ".next", ".question h2", ".order li", ".log > li:last-child"];
  for (const selector of needed) if (!all(selector).length) faults.push(`no ${selector}`);
  const wanted = [".question button", ".left", ".spent-roll", ".piece", ".spot", ".tools :is(button, summary)"];
  for (const one of all([...needed, ...wanted].join())) {
    if (!inView(one)) faults.push(`out of view: ${named(one)}`);
  }
  for (const one of all(".question button, .order button, .tools :is(button, summary), .stop button")) {
    const {width, height} = one.getBoundingClientRect();
    if (Math.min(width, height) < 35.5) faults.push(`too small: ${named(one)}`);
  }
  for (const one of all(".grid button")) if (one.getBoundingClientRect().width < 23.5) faults.push(`too small: ${named(one)}`);
  for (const one of all(".now > span:last-child, .now strong")) {
    // Firefox gives an inline element a scrollWidth, though it cuts nothing.
    if (getComputedStyle(one).display !== "inline" && one.scrollWidth > one.clientWidth) faults.push(`cut short: ${named(one)}`);
  }
  for (const {firstChild: text} of all(".who strong")) {
    for (const {index, 0: word} of text.data.matchAll(/\\S+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) faults.push(`broken: ${word}`);
    }
  }
  const {scrollHeight, scrollWidth} = document.documentElement;
  if (scrollHeight > innerHeight || scrollWidth > innerWidth) faults.push("the page scrolls");
  return faults;
}"""


def under_way(game, count):
    """At a turn after some blows, for which the book suggests a target; titled so that the page can be seen to have it."""
    entries = [
        f"    {entry}_{letter}: {{from: {entry}, count: {count // 4}}}\n"
        for letter, entry in zip("abcd", GAMES[game], strict=True)
    ]
    sides = f"  heroes:\n{''.join(entries[:2])}  foes:\n{''.join(entries[2:])}"
    text = f"format: 1\nencounter: {game} for {count}\nbooks: [{game}]\nsides:\n{sides}"
    fight = rulewright.Encounter.loads(text, rulewright.load(game)).start(seed=2)
    steps = 0
    while steps < 2 * count or fight.pending.subject != "turn" or "target=" not in fight.pending.suggestion:
        fight.answer(fight.pending.suggestion)
        steps += 1
    return fight


def faults_on(page, screens):
    found = {}
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")
        if faults := page.evaluate(FAULTS):
            found[width, height] = faults
    return found


@pytest.mark.slow
def test_everything_is_in_view_together(page, files):
    found = {}
    for game in GAMES:
        for count in (4, 12):
            files.write("night.fight", under_way(game, count).dumps())
            if page.url == "about:blank":
                page.goto("/fight?file=night.fight")
            expect(page.get_by_role("heading", level=1)).to_have_text(f"{game} for {count}")
            expect(page.locator(".order li:not(.shared)")).to_have_count(count)
            assert 0 < page.locator(".question .option").count() <= 6
            found[game, count, "options"] = faults_on(page, SCREENS)
            page.locator(".question .option > button").first.click()
            expect(page.locator(".order .lit").first).to_be_visible()
            found[game, count, "targets"] = faults_on(page, SCREENS)

            page.set_viewport_size({"width": 375, "height": 740})
            page.get_by_role("button", name="Back", exact=True).click()
            page.evaluate("scrollTo(0, 0)")
            assert page.evaluate("document.documentElement.scrollWidth") <= 375
            for part in (".now", ".log > li:last-child", ".question .option >> nth=0"):
                expect(page.locator(part)).to_be_in_viewport()
            page.set_viewport_size({"width": 1280, "height": 800})
    wrong = [f"{case}: {faults}" for case, faults in found.items() if faults]
    assert not wrong, "\n".join(wrong)
