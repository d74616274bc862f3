"""Dice as players type them. Each expected value is worked out here, face by face."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rulewright

PLAIN = rulewright.load()


def spread(*dice, of=sum):
    """Each die is a list of equally likely values."""
    counts = Counter(of(faces) for faces in product(*dice))
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


def d(sides):
    return range(1, sides + 1)


def once(sides, rerolled):
    return [second if first in rerolled else first for first in d(sides) for second in d(sides)]


def mean_of(odds):
    return sum(value * chance for value, chance in odds.items())


ONE_READING = {
    "/roll 2d6": spread(d(6), d(6)),
    "/r 2d20kh": spread(d(20), d(20), of=max),
    "!roll 2d20kl+1": spread(d(20), d(20), of=lambda faces: min(faces) + 1),
    "4df": spread(*[(-1, 0, 1)] * 4),
    "1d8[fire] + 2": spread(d(8), [2]),
    "1d8 [cold iron]+2[str]": spread(d(8), [2]),
    "3d6 # strength, 4d6k3": spread(d(6), d(6), d(6)),
    "2d6 x 10": spread(d(6), d(6), of=lambda faces: sum(faces) * 10),
    "2d6x10": spread(d(6), d(6), of=lambda faces: sum(faces) * 10),
    "10 X 2d6": spread(d(6), d(6), of=lambda faces: sum(faces) * 10),
    "2 d6 + 1": spread(d(6), d(6), [1]),
    "4d6mi2": spread(*[(2, 2, 3, 4, 5, 6)] * 4),
    "2d6max5": spread(*[(1, 2, 3, 4, 5, 5)] * 2),
    "2d6ro1": spread(once(6, [1]), once(6, [1])),
    "(1+1)d6ro<=2": spread(once(6, [1, 2]), once(6, [1, 2])),
    "3d4ro1kh2": spread(*[once(4, [1])] * 3, of=lambda faces: sum(faces) - min(faces)),
    "4d6KH3": spread(*[d(6)] * 4, of=lambda faces: sum(faces) - min(faces)),
    "4d6pl1": spread(*[d(6)] * 4, of=lambda faces: sum(faces) - min(faces)),
    "4d6dh1dl1": spread(*[d(6)] * 4, of=lambda faces: sum(faces) - min(faces) - max(faces)),
    "{1d8,1d6}kh1": spread(d(8), d(6), of=max),
    "(1d8,1d6)kl1": spread(d(8), d(6), of=min),
    "{1d4, 1d6, 1d8}dl1": spread(d(4), d(6), d(8), of=lambda faces: sum(faces) - min(faces)),
}


@pytest.mark.parametrize("typed", ONE_READING)
def test_notation_with_one_reading_has_exact_odds(typed):
    odds = PLAIN.odds(typed)
    assert (dict(odds), odds.exact, odds.notes) == (ONE_READING[typed], True, ())


def test_rerolling_until_it_stands():
    assert dict(PLAIN.odds("2d6rr1")) == spread(range(2, 7), range(2, 7))
    assert PLAIN.roll("2d6rr1", dice=[1, 1, 4, 2]).result == 6


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("2d6!p", [6, 6, 3, 4], 17),
        ("{1d8!,1d6!}kh1", [8, 1, 6, 5], 11),
        ("2d6!!", [6, 2, 3], 11),
        ("1d6e5", [5, 5, 6], 16),
    ],
)
def test_exploding(typed, faces, total):
    assert PLAIN.roll(typed, dice=faces).result == total


def test_the_explanation_shows_how_shorthand_was_read():
    told = PLAIN.roll("/r 1d8[fire] + 2", dice=[5]).explain()
    assert "[5] + 2" in told


def test_a_fault_in_shorthand_is_placed_in_what_was_typed():
    with pytest.raises(rulewright.InputError) as raised:
        PLAIN.roll("/roll 4d6mi2 + bonuss")
    assert raised.value.diagnostics[0].underlined == "bonuss"


def test_a_books_own_names_come_before_notation(write):
    write("mine.yaml", "format: 1\nid: mine\ndice: {df: {faces: [7]}}\nconstants: {d6s: 3, x: 2, adv: 1}")
    book = rulewright.load("mine.yaml")
    asked = ["roll(2df)", "d6s", "2 * x + adv", "sum([d4kh for d4kh in [5]])", "'4d6mi2 # x'"]
    assert [book.roll(one).result for one in asked] == [14, 3, 5, 5, "4d6mi2 # x"]


def hint_for(book, *question):
    try:
        return " ".join(book.odds(*question).notes)
    except rulewright.InputError as error:
        return error.diagnostics[0].hint


def offers_in(hint):
    return re.findall(r"(?:write|,|, or) '([^']+)'", hint)


def exploding_mean(sides, faces):
    return Fraction(sides + 1, 2) / (1 - Fraction(faces, sides))


def chance(dice, holds):
    return spread(*dice, of=lambda faces: holds(sum(faces))).get(True, 0)


# What each formula of the hint must come to: its mean, or the chance that it holds.
OFFERED = {
    "2d6ro<3": [mean_of(spread(*[once(6, [1, 2])] * 2)), mean_of(spread(*[once(6, [1, 2, 3])] * 2))],
    "2d6ro>5 + 1": [mean_of(spread(*[once(6, [6])] * 2)) + 1, mean_of(spread(*[once(6, [5, 6])] * 2)) + 1],
    "2d6r1": [Fraction(47, 6), 8],
    "1d6r<3": [Fraction(25, 6), Fraction(17, 4), Fraction(9, 2), 5],
    "6d10cs>=8": [Fraction(9, 5), 33],
    "1d20+5 adv": [mean_of(spread(d(20), d(20), of=max)) + 5] * 2,
    "d20 dis": [mean_of(spread(d(20), d(20), of=min))] * 2,
    "4d6k3": [Fraction(15869, 1296), 21 - Fraction(15869, 1296), 2],
    "4d6d1": [Fraction(15869, 1296), 21 - Fraction(15869, 1296), 14],
    "3d6x5": [3 * exploding_mean(6, 1), Fraction(105, 2)],
    "2d6!5": [2 * exploding_mean(6, 1), 2 * exploding_mean(6, 2)],
    "2d6!>5": [2 * exploding_mean(6, 1), 2 * exploding_mean(6, 2), Fraction(26, 36)],
    "{2d6}kh1": [Fraction(161, 36), 7],
    "1d6kh1!": [exploding_mean(6, 1)],
    "roll(1d20 - 1d4)": [8, Fraction(21, 2)],
    "roll(1d20 - (1d4 + 1))": [7, Fraction(19, 2)],
    "roll(-1d4 + 1d20)": [8, Fraction(21, 2)],
    "6d10>=8": [Fraction(9, 5), 1 - Fraction(7, 10**6)],
    "3d6 > 4": [1, chance([d(6)] * 3, lambda total: total > 4)],
    "2d6!=6": [2 * exploding_mean(6, 1), Fraction(31, 36)],
    "2d6!=5": [2 * exploding_mean(6, 1), Fraction(32, 36)],
    "d66": [Fraction(77, 2), Fraction(67, 2)],
    "2 * d66": [77, 67],
    "2d66": [77, 67],
    "1d100+10%": [Fraction(121, 2), Fraction(101, 2) * Fraction(11, 10), Fraction(253, 5)],
    "1/2d6": [2, mean_of(spread(d(6), d(6), of=lambda faces: Fraction(1, sum(faces))))],
    "1d6+1 x 10": [45, Fraction(27, 2)],
    "1d20 mod +3": [Fraction(27, 2), Fraction(21, 20)],
    "roll(max(1d6,1d8))": [mean_of(spread(d(6), d(8), of=max)), 8],
    "2d6!>=8": [1 - Fraction(19, 36)],
    "2d6!<1": [2 * exploding_mean(6, 1), 0],
}


@pytest.mark.parametrize("typed", OFFERED)
def test_each_formula_of_a_hint_can_be_pasted_back(typed):
    answers = [PLAIN.odds(offer) for offer in offers_in(hint_for(PLAIN, typed))]
    found = [odds[True] if odds.type == "boolean" else odds.mean for odds in answers]
    assert list(map(float, found)) == pytest.approx(list(map(float, OFFERED[typed])), abs=1e-9)
    assert [odds.notes for odds in answers] == [()] * len(answers)


def test_an_inline_roll():
    plain, nested = offers_in(hint_for(PLAIN, "[[1d20+5]]"))
    assert [PLAIN.roll(offer, dice=[7]).result for offer in (plain, nested)] == [12, [[12]]]
    assert PLAIN.roll(nested).notes == ()


@pytest.mark.parametrize("typed", [typed for typed in ONE_READING if "#" not in typed])
def test_a_book_is_given_the_formula_for_shorthand(typed, write):
    def book_with(formula):
        write("mine.yaml", f'format: 1\nid: mine\nrules: {{one: {{result: "{formula}"}}}}')
        return rulewright.load("mine.yaml")

    with pytest.raises(rulewright.BookError) as raised:
        book_with(typed)
    [offer] = offers_in(raised.value.diagnostics[0].hint)
    assert dict(book_with(offer).odds("one")) == ONE_READING[typed]


@pytest.mark.parametrize(
    "typed",
    [
        "1d20 + 5 >= 15",
        "3d6 <= 12",
        "1d20>=15",
        "1d20 - 1d4",
        "2d6 != 7",
        "2d6 >= 5",
        "2d6 * 2",
        "d100",
        "d(66)",
        "1d6 + 2 * 3",
        "max(1d6, 1d8)",
        "1d20 mod 2",
    ],
)
def test_an_ordinary_question_gets_no_note(typed):
    assert PLAIN.odds(typed).notes == PLAIN.roll(typed).notes == ()


SYMBOLS = """\
format: 1
id: symbols
dice:
  proficiency: {faces: [[], [hit]], aliases: [y, yellow]}
  ability: {faces: [[], [], [hit]], aliases: [g, green]}
  challenge: {faces: [[], [miss]], aliases: [r, red]}
  D: {faces: [1, 2, 3, 4, 5, 6]}
rules:
  held: {inputs: {dice: pool}, result: dice}
  hits: {inputs: {dice: pool}, result: roll(dice).hit}
  total: {inputs: {dice: pool}, result: sum(roll(dice))}
"""
SPELLINGS = {
    "proficiency": ["y", "yellow", "yellows", "proficiency", "proficiencies"],
    "ability": ["g", "green", "ability", "abilities"],
    "challenge": ["r", "red", "reds", "challenge"],
    "D": ["D"],
}


@pytest.fixture(scope="module")
def symbols(tmp_path_factory):
    path = tmp_path_factory.mktemp("books") / "symbols.yaml"
    path.write_text(SYMBOLS)
    return rulewright.load(str(path))


@st.composite
def typed_pools(draw):
    """What was typed, the pool that was meant, and whether it is in a form that must be accepted."""
    kinds = draw(st.lists(st.sampled_from(list(SPELLINGS)), min_size=1, max_size=4, unique=True))
    counts = {kind: draw(st.integers(1, 12)) for kind in kinds}
    style = draw(st.sampled_from(["before", "before", "after", "repeated"]))
    between = draw(st.sampled_from(["", " ", "  ", "+", " + ", ",", ", ", " and ", "; "]))
    terms = []
    for kind, count in counts.items():
        name = draw(st.sampled_from([str.lower, str.upper, str.title]))(
            draw(st.sampled_from(SPELLINGS[kind]))
        )
        gap, noun = draw(st.sampled_from(["", " "])), draw(st.sampled_from(["", "", " dice "]))
        forms = {
            "before": [f"{count}{gap}{name}{noun}"],
            "after": [f"{name}{gap}{count}"],
            "repeated": [name] * count,
        }
        terms += forms[style]
    return between.join(terms), counts, style == "before"


@given(typed_pools())
@settings(max_examples=400, derandomize=True, deadline=None)
def test_any_spelling_gives_that_pool_or_an_error(symbols, case):
    typed, counts, must_pass = case
    meant = " + ".join(f"{counts[kind]}{kind}" for kind in SPELLINGS if kind in counts)
    # `D6` is a plain die, and so is the start of `2D 6green`.
    is_plain_dice = re.search(r"(?<![a-z])d[0-9]", typed.lower())
    try:
        found = symbols.roll("held", {"dice": typed}).result
    except rulewright.InputError:
        assert is_plain_dice or not must_pass
    else:
        assert found == meant or is_plain_dice


@pytest.mark.parametrize(
    ("typed", "pools"),
    [
        ("2y1g-2r", ["2proficiency + 1ability + 2challenge", "2proficiency + 1ability"]),
        ("2y + 1g - 2r", ["2proficiency + 1ability + 2challenge", "2proficiency + 1ability - 2challenge"]),
        ("2yg", ["2proficiency + 1ability", "2proficiency + 2ability"]),
        ("y2 g1", ["2proficiency + 1ability"]),
        ("5D 1", ["5D+1"]),
        ("6d×2", ["scaled(6D, 2)", "12D"]),
        ("3d(2)", ["3D", "3d2"]),
        ("4D2", ["4D+2", "4d2"]),
        ("4", ["4D", "4"]),
        ("2d-1x3", ["scaled(2D, 3)-3", "2D-3"]),
        ("1d20 - 1d4", ["minus(1d4) + 1d20", "-1d4 + 1d20"]),
    ],
)
def test_each_pool_of_a_hint_can_be_pasted_back(symbols, typed, pools):
    rolls = [
        symbols.roll("held", {"dice": offer})
        for offer in offers_in(hint_for(symbols, "held", {"dice": typed}))
    ]
    assert [(roll.result, roll.notes) for roll in rolls] == [(pool, ()) for pool in pools]


@pytest.mark.parametrize(
    ("typed", "underlined", "told"),
    [
        ("3d+1(2)", "(2)", "leave it out"),
        ("6dx2(3) ex", "(3)", "leave it out"),
        ("3d (2)", "(2)", "leave it out"),
        ("3d(0.5)", "(0.5)", "leave it out"),
        ("2d-1 cut", "cut", "leave the word out"),
        ("2g, 1y, 2z", "z", "leave the word out"),
    ],
)
def test_what_a_pool_cannot_hold_is_named(symbols, typed, underlined, told):
    with pytest.raises(rulewright.InputError) as raised:
        symbols.roll("held", {"dice": typed})
    [found] = raised.value.diagnostics
    assert (found.underlined, told in found.hint) == (underlined, True)


def test_rerolled_dice_stay_dice_in_a_pool(write):
    write(
        "mine.yaml",
        "format: 1\nid: mine\nrules: {twice: {inputs: {dice: pool}, result: sum(roll(2 * dice))}}",
    )
    assert rulewright.load("mine.yaml").odds("twice", {"dice": "2d6rr1+3"}).mean == 4 * 4 + 2 * 3


def test_keeping_named_dice(symbols):
    [offer] = offers_in(hint_for(symbols, "3Ddl1"))
    assert symbols.roll(offer, dice=[2, 6, 3]).result == 9


@pytest.mark.parametrize("typed", ["5 D+1", "5d + 1", "5 D +1"])
def test_a_count_apart_from_its_die(symbols, typed):
    assert symbols.roll("held", {"dice": typed}).result == "5D+1"


def test_full_names_inside_a_formula(symbols):
    assert symbols.odds("roll(2 Yellow + 3 green dice).hit").mean == 2


@pytest.mark.parametrize(
    ("rule", "typed", "noted"),
    [("hits", "2y+2", True), ("hits", "2y+1d8", True), ("total", "2y+2", False), ("hits", "2y", False)],
)
def test_a_number_that_nothing_reads(symbols, rule, typed, noted):
    assert ["does nothing" in note for note in symbols.roll(rule, {"dice": typed}).notes] == [True] * noted


def test_shorthand_that_a_pool_cannot_hold_is_noted(symbols):
    [note] = symbols.roll("held", {"dice": "2d6ro1"}).notes
    assert "plain number" in note


def test_the_bundled_games():
    ffg, gurps = rulewright.load("ffg"), rulewright.load("gurps")
    odds = ffg.odds("check", {"pool": "2 yellow + 1 green + 2 purple"}, of="success")
    assert odds[True] == Fraction(6455, 9216)
    assert gurps.odds("roll(scaled(6D, 2)) >= 60")[True] == chance([d(6)] * 6, lambda total: total >= 30)
    assert "divisor=2" in gurps.odds("shot", {"code": "3d(2)"}).notes[0]
