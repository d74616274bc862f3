"""Playing at the table: by pointer, by touch and by keyboard alone."""

import re

import pytest
from playwright.sync_api import expect

import rulewright
from web import firefox
from web.using import assert_accessible, click, losing_the_answer
from workbench.skirmish import SKIRMISH, YARD

# A tap that the browser does not count, at a time that is given rather than waited for.
TAP = """(button, at) => {
  for (const type of ["pointerdown", "click"]) {
    const event = new PointerEvent(type, {bubbles: true, cancelable: true, pointerType: "touch", detail: 1});
    button.dispatchEvent(Object.defineProperty(event, "timeStamp", {value: at}));
  }
}"""


@pytest.fixture
def yard(page, files):
    files.write("skirmish.yaml", SKIRMISH)
    files.write("yard.yaml", YARD)
    files.write("yard.fight", rulewright.Encounter.load(files.on_disk() / "yard.yaml").start(seed=1).dumps())
    page.goto("/fight?file=yard.fight")
    is_up(page, "Ann")
    return page


def is_up(page, name):
    expect(page.locator(".fight-page:not([aria-busy=true]) .question h2")).to_have_text(f"{name} is up")


def card(page, name):
    return page.locator(f".order button[name={name}]")


def saved(files, formula):
    return rulewright.Fight.load(files.on_disk() / "yard.fight").value(formula)


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_targets_and_squares_are_clicked(yard, files):
    expect(yard.locator(".question .option > :first-child")).to_have_text(
        ["Strike…", "Step…", "Lob…", "Jab…"]
    )
    expect(yard.locator(".next")).to_contain_text("Bo")
    assert_accessible(yard)

    click(yard, "Jab…")
    expect(yard.locator(".order .lit")).to_have_text([re.compile("Cy")])
    expect(card(yard, "Di")).to_contain_text("They are on another row.")
    expect(card(yard, "Bo")).to_contain_text("They are on the same side.")
    yard.mouse.click(*middle(card(yard, "Di")))
    expect(yard.locator(".pointed")).to_have_text("Di: They are on another row.")
    yard.get_by_label("grip").select_option("heavy")
    assert_accessible(yard)
    click(yard, "Odds")
    expect(yard.locator("dialog")).to_contain_text("Cy: health 7")
    assert_accessible(yard)
    click(yard, "Close")
    click(yard, "Cy, x 6, y 1")
    expect(card(yard, "Cy")).to_contain_text("health 7")

    # With nothing picked, a click on the ground goes there.
    (x, y), (far, _) = (middle(yard.locator(f".piece[name={name}]")) for name in ("Ann", "Cy"))
    yard.mouse.click(x + (far - x) * 2 / 3, y)
    expect(yard.get_by_role("button", name="Ann, x 5, y 1")).to_be_visible()
    expect(yard.locator(".left")).to_contain_text("paces 1")
    click(yard, "Undo")
    expect(yard.locator(".said")).to_have_text("Undone: Ann: Step: east, and 1 more")
    click(yard, "Step…")
    click(yard, "Step to x 1, y 2")
    is_up(yard, "Bo")

    click(yard, "Lob…")
    square = yard.get_by_role("button", name="Lob at x 6, y 2")
    yard.get_by_label("weight").fill("4")
    square.click()
    expect(yard.locator(".field-error")).to_have_text("At most 3")
    yard.get_by_label("weight").fill("3")
    yard.mouse.move(0, 0)
    square.hover()
    expect(yard.locator(".pointed")).to_contain_text("It catches Di.")
    assert_accessible(yard)
    yard.mouse.click(*middle(yard.locator(".piece[name=Cy]")))
    expect(yard.locator(".pointed")).to_have_text("That is too far to lob.")
    yard.get_by_label("weight").press("Enter")
    # A finger cannot point, so its first tap only aims.
    yard.get_by_role("button", name="Lob at x 5, y 2").evaluate(TAP, 10**7)
    expect(yard.locator(".pointed")).to_contain_text("It catches nobody.")
    square.evaluate(TAP, 10**7 + 1000)
    square.evaluate(TAP, 10**7 + 1200)
    expect(yard.locator(".pointed")).to_contain_text("It catches Di. Tap it again")
    expect(yard.locator(".piece.caught")).to_have_attribute("name", "Di")
    assert saved(files, "Di.health") == 9
    square.evaluate(TAP, 10**7 + 2000)
    expect(card(yard, "Di")).to_contain_text("health 6")
    assert saved(files, "[Ann.x, Ann.y, Bo.health, Cy.health, Di.health]") == [1, 2, 5, 7, 6]

    yard.get_by_role("button", name="All options").click()
    yard.get_by_label("Search the options").fill("nap")
    expect(yard.locator("dialog li")).to_have_text(["Nap They are wide awake."])
    assert_accessible(yard)


@firefox.skip("can say neither that a click is a second one nor that a key repeats")
def test_a_double_click_a_double_tap_and_a_held_key_act_once(yard):
    def passing():
        return middle(yard.get_by_role("button", name="Pass", exact=True))

    # The second half comes when the next fighter is up already, which is when it does harm.
    x, y = passing()
    yard.mouse.click(x, y)
    is_up(yard, "Bo")
    yard.mouse.move(*passing())
    yard.mouse.down(click_count=2)
    yard.mouse.up(click_count=2)
    is_up(yard, "Bo")
    yard.mouse.click(*passing())
    is_up(yard, "Cy")

    yard.keyboard.down("p")
    is_up(yard, "Di")
    yard.keyboard.down("p")
    yard.keyboard.up("p")
    is_up(yard, "Di")
    yard.get_by_role("button", name="Pass", exact=True).focus()
    yard.keyboard.down("Enter")
    is_up(yard, "Ann")
    yard.keyboard.down("Enter")
    yard.keyboard.up("Enter")
    is_up(yard, "Ann")
    expect(yard.locator(".left")).to_contain_text("actions 1")

    for at, name in ((10**7, "Bo"), (10**7 + 200, "Bo"), (10**7 + 700, "Cy")):
        yard.get_by_role("button", name="Pass", exact=True).evaluate(TAP, at)
        is_up(yard, name)

    yard.get_by_role("button", name="Undo").dblclick()
    is_up(yard, "Bo")
    card(yard, "Ann").dblclick()
    expect(yard.get_by_role("dialog", name="Ann, of red")).to_be_visible()


def test_undo_takes_back_a_change_of_who_plays_and_no_more(yard, files):
    click(yard, "Jab…")
    card(yard, "Cy").click()
    click(yard, "Pass suggested")
    is_up(yard, "Bo")
    yard.get_by_text("Who plays").click()
    assert_accessible(yard)
    yard.get_by_label("Computer plays: red").click()
    is_up(yard, "Cy")
    played = saved(files, "[Cy.health, Di.health]")
    assert played != [8, 9]
    click(yard, "Undo")
    is_up(yard, "Bo")
    expect(yard.locator(".said")).to_have_text("Undone: leaving red to the computer")
    expect(yard.get_by_label("Computer plays: red")).not_to_be_checked()
    assert saved(files, "[Cy.health, Di.health]") == [8, 9]
    click(yard, "Redo")
    is_up(yard, "Cy")
    assert saved(files, "[Cy.health, Di.health]") == played


def test_a_sheet_keeps_what_is_typed(yard, files):
    card(yard, "Cy").click()
    health, motto = yard.get_by_label("health", exact=True), yard.get_by_label("motto")
    assert_accessible(yard)
    health.fill("value - 2")
    health.press("Enter")
    motto.fill("it's a trap")
    expect(health).to_have_value("7")
    expect(yard.locator(".sheet-row", has=health)).to_contain_text("Was 9, now 7.")
    expect(motto).to_have_value("it's a trap")
    click(yard, "Close")
    expect(yard.locator("dialog")).to_have_count(0)
    assert saved(files, "Cy.motto") == "it's a trap"

    card(yard, "Cy").click()
    health.fill("plenty")
    yard.keyboard.press("Escape")
    expect(yard.locator("dialog .error")).to_contain_text("plenty")
    expect(health).to_have_value("plenty")
    health.fill("4")
    yard.keyboard.press("Escape")
    expect(card(yard, "Cy")).to_contain_text("health 4")
    click(yard, "Undo")
    expect(card(yard, "Cy")).to_contain_text("health 7")

    card(yard, "Cy").click()
    yard.get_by_label("x", exact=True).fill("-1")
    yard.keyboard.press("Tab")
    click(yard, "Take off 1")
    expect(yard.get_by_label("x", exact=True)).to_have_value("5")
    click(yard, "Close")

    click(yard, "GM's hand")
    assert_accessible(yard)


def test_a_fight_that_moves_on_in_another_tab_is_followed(yard):
    click(yard, "Jab…")
    other = yard.context.new_page()
    other.goto("/fight?file=yard.fight")
    click(other, "Pass")
    is_up(other, "Bo")
    yard.bring_to_front()
    is_up(yard, "Bo")
    expect(yard.locator(".order .lit")).to_have_count(0)


@pytest.mark.server_only
def test_a_step_whose_answer_is_lost_ends_in_the_true_state(yard):
    with losing_the_answer(yard, "step", lambda: click(yard, "Pass")):
        yard.route("**/api/fight", lambda route: route.abort(), times=2)
    is_up(yard, "Bo")
    expect(yard.locator(".error")).to_have_count(0)

    yard.route("**/api/step", lambda route: route.abort(), times=1)
    click(yard, "Pass")
    expect(yard.locator(".error")).to_contain_text("That was not done")
    is_up(yard, "Bo")
    click(yard, "Pass")
    is_up(yard, "Cy")


def test_a_whole_fight_by_keyboard_alone(yard, files):
    def press(*keys):
        for key in keys:
            yard.keyboard.press(key)
            expect(yard.locator(".fight-page")).not_to_have_attribute("aria-busy", "true")
            expect(yard.locator(":is(.fight-page, dialog) :focus")).to_have_count(1)

    announced = yard.locator(".fight-page > [role=status]")
    press("?")
    expect(yard.get_by_role("dialog", name="Keys")).to_contain_text("Undoes.")
    assert_accessible(yard)
    press("Escape", "2")
    expect(yard.locator(".piece[name=Ann]")).to_be_focused()
    press("ArrowRight", "ArrowDown", "Enter")
    assert saved(files, "[Ann.x, Ann.y]") == [4, 2]
    press("Control+z")
    expect(announced).to_have_text("Undone: Ann: Step: east, and 1 more. Round 1. Ann is up")
    press("r", "1", "2")
    assert saved(files, "Cy.health == 9 and Di.health < 9")
    expect(yard.get_by_role("log")).to_contain_text("Di's health")
    press("p")
    expect(announced).to_have_text("Round 1. Bo is up")
    press("/", *"bra", "Enter")
    is_up(yard, "Cy")
    press("f", "ArrowDown", "Enter")
    expect(yard.get_by_role("dialog", name="Di, of blue")).to_be_visible()
    yard.keyboard.press("Escape")
    expect(yard.locator("dialog")).to_have_count(0)
    press("Escape")
    # The book strikes Ann and Cy for ever, so the last of each side is picked by number once they are out.
    for _ in range(200):
        if yard.locator(".outcome").count():
            break
        if yard.get_by_role("button", name="Strike…").count():
            standing = yard.locator(".order li:not(.out)")
            press("1")
            press(standing.locator(".lit").first.get_attribute("data-key"))
        else:
            press("p")
    expect(announced).to_have_text("The fight is over.")
    assert saved(files, "fight.over")
    assert_accessible(yard)
