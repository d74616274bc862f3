from xml.etree import ElementTree

import pytest

from cli import small_game

table = small_game.table


def drawn(table, line):
    table.text(f"{line} --chart out.svg")
    return ElementTree.parse("out.svg").getroot()


def marks(svg, tag):
    return {mark[0].text: mark for mark in svg.iterfind(f".//{{*}}{tag}") if len(mark)}


def test_bars_are_in_proportion(table):
    bars = marks(drawn(table, "odds 2d4"), "rect")
    heights = [float(bar.get("height")) for bar in bars.values()]
    assert heights == pytest.approx([heights[0] * ways for ways in (1, 2, 3, 4, 3, 2, 1)], abs=0.3)
    assert "5: 25.00%" in bars


def test_a_comparison_draws_both_books(table):
    bars = marks(drawn(table, "compare -b house.yaml attack skill=1D --of outcome"), "rect")
    before, after = bars["killed, before: 8.33%"], bars["killed: 16.67%"]
    assert float(after.get("height")) == pytest.approx(2 * float(before.get("height")), abs=0.2)


def test_two_varied_names_give_a_line_for_each_of_the_second(table):
    svg = drawn(table, "odds -b game.yaml attack --of hit --vary skill=1D..3D --vary difficulty=3,5")
    assert len(svg.findall(".//{*}polyline")) == 2
    assert "difficulty=5, 1D: 33.33%" in marks(svg, "circle")


@pytest.mark.parametrize(
    "asked", ["0", "true", "-1d6 --at-most", "'1d6 - n' --vary n=0,9", "'d2 * n' --vary n=10^400"]
)
def test_odd_figures_stay_inside_the_picture(table, asked):
    svg = drawn(table, f"odds {asked}")
    places = [
        float(mark.get("y") or mark.get("cy"))
        for tag in ("rect", "circle")
        for mark in marks(svg, tag).values()
    ]
    assert places and all(0 < y < float(svg.get("height")) for y in places)


def test_a_books_text_stays_text(table):
    table.over("""tables: {t: {key: integer, value: text, rows: {1: "</text><b>&\\a", 2: plain}}}""")
    svg = drawn(table, "odds -b mine.yaml t[d2]")
    assert "</text><b>&\\x07" in [text.text for text in svg.iterfind(".//{*}text")]
    assert svg.find(".//{*}b") is None


@pytest.mark.parametrize(("name", "message"), [("game.yaml", "ends in .svg"), ("nowhere/a.svg", "no folder")])
def test_a_chart_needs_a_place(table, name, message):
    assert message in table.error(f"odds 1d6 --chart {name}")
