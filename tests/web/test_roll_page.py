"""Roll and odds, in a real browser. The odds are those of two dice, counted in 36ths."""

import json

from playwright.sync_api import expect

from web.using import click, row


def test_rolling_and_odds(page):
    page.goto("/")
    expect(row(page, "yes")).to_contain_text("58.3%")  # 21
    page.get_by_label("helped").check()
    expect(row(page, "yes")).to_contain_text("72.2%")  # 26

    bonus = page.get_by_label("bonus", exact=True)
    bonus.fill("1 +")
    expect(page.locator("[data-field='in.bonus']").get_by_role("alert")).to_be_visible()
    expect(bonus).to_have_value("1 +")
    bonus.fill("1")
    expect(row(page, "yes")).to_contain_text("83.3%")  # 30
    page.reload()
    expect(row(page, "yes")).to_contain_text("83.3%")

    click(page, "Enter real dice")
    page.get_by_label("Throw 2d6").fill("3 9")
    page.keyboard.press("Enter")
    expect(page.locator(".faces").get_by_role("alert")).to_contain_text("cannot show 9")
    click(page, "3")
    click(page, "5")
    expect(page.locator(".result dd")).to_have_text(["yes", "wound"])
    expect(page.locator(".face")).to_have_text(["3", "5"])

    page.get_by_label("Odds of").fill("success")
    page.get_by_label("Vary").select_option("target")
    page.get_by_label("Over", exact=True).fill("13,14")
    expect(page.locator(".figures td")).to_have_text(["8.3%", "2.8%"])  # 3 and 1


def test_every_step_of_a_roll_is_one_click_away(page):
    page.goto("/roll?book=d20&what=attack&in.bonus=5&in.ac=17")
    click(page, "Enter real dice")
    click(page, "8")
    expect(page.locator(".result dd")).to_have_text(["no", "13"])
    expect(page.locator(".trace th")).to_have_text(["natural", "total", "hit"])
    click(page, "Show every step")
    expect(page.locator(".result dd")).to_have_text(["no", "no", "0", "13"])
    expect(page.locator(".trace")).to_contain_text("margin")


def test_a_likely_misunderstanding_gets_a_note_and_tool_notation_is_read(page):
    page.goto("/roll?book=game.yaml&what=d66")
    expect(page.locator(".notice.reading").first).to_contain_text("d6 * 10 + d6")
    page.goto("/roll?book=game.yaml&what=/r 2d2kh")
    expect(row(page, "2")).to_contain_text("75")
    expect(page.locator(".notice.reading")).to_have_count(0)


def test_faces_with_the_same_symbols_share_a_button(page):
    page.goto("/roll?book=ffg&what=check&in.pool=1boost")
    click(page, "Enter real dice")
    # Of its six faces, two are blank.
    expect(page.locator(".pad button")).to_have_count(5)


def test_odds_that_are_too_big_can_be_estimated(page):
    page.goto("/roll?book=game.yaml&what=faces(40d20)")
    expect(page.get_by_text("too much to work out exactly")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("--sample")
    expect(page.locator("[aria-invalid]")).to_have_count(0)
    click(page, "Estimate from 10,000 rolls")
    expect(page.locator(".charts-holder")).to_contain_text("10,000")


def test_a_books_text_stays_text(page, files):
    markup = "<img src=x onerror=alert(1)><b id=injected>"
    quoted = json.dumps(markup)
    rule = f"{{doc: {quoted}, inputs: {{say: {{type: text, default: {quoted}, doc: {quoted}}}}}, result: 'text(say, 1d2)'}}"
    files.write("markup.yaml", f"format: 1\nid: markup\nrules: {{speak: {rule}}}\n")
    page.goto("/roll?book=markup.yaml")
    expect(row(page, f"{markup}1")).to_contain_text("50.0%")
    click(page, "Roll")
    expect(page.locator(".result dd")).to_contain_text(markup)
    expect(page.locator("main img, #injected")).to_have_count(0)
