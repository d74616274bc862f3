import pytest

pytestmark = pytest.mark.usefixtures("either_parser")

ANYWHERE = """+1 -1D 3D+2 4-7 16+ <1 50% 1e3 2e6 010 08 00 01-05 0x10 0o10 0b11 1_000 1.10 .inf .nan no yes on
    1:30 1/2 ~ null = 2024-01-05 2024-13-45 −1 –1 hit#1 0x_ +_ true""".split()  # noqa: SIM905


@pytest.mark.parametrize("typed", [*ANYWHERE, "x * 2", 'b == "a"'])
def test_scalars_stay_as_typed(load, typed):
    loaded = load(f"a: {typed}\nb: [{typed}]\nc: {{k: {typed}}}\n{typed}: key")
    assert loaded.plain == {"a": typed, "b": [typed], "c": {"k": typed}, typed: "key"}
    assert loaded.found == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("k: 1,000", "1,000"),
        ("k: 1d{5:}", "1d{5:}"),
        ("k: t[1]", "t[1]"),
        ("k: max(a, b)", "max(a, b)"),
        ("k: hit # note", "hit"),
        ("k: it's (fine) # isn't it", "it's (fine)"),
        ("k: " + "9" * 5000, "9" * 5000),
        ("k:", ""),
        ("k: [-]", ["-"]),
        ("k: {+1: a, 01: b, 1: c, true: d}", {"+1": "a", "01": "b", "1": "c", "true": "d"}),
        ("k: {[1, 2]: 1/6}", {"[1, 2]": "1/6"}),
        ("k:\ta\t+ b\t\n\t\n", "a + b"),
        ("k: 'a\tb'", "a\tb"),
        ("%YAML 1.1\n---\nk: no", "no"),
        ("# note\n%YAML 1.3\n---\nk: 010", "010"),
        ("---\nk: 1\n---\n", "1"),
        ("k: “a: b”", "a: b"),
        ("k: „a # b“  # note", "a # b"),
        ('k: “a"', "a"),
        ("k: ‘it’s’", "it’s"),
        ("k: “”", ""),
        ("k: “one\n  two”", "one two"),
        ("k: {“a”: “max(a, b)”, c: [‘t[1]’]}", {"a": "max(a, b)", "c": ["t[1]"]}),
        ("k: “a” == “b”", "“a” == “b”"),
        ("k: He said, “go”", "He said, “go”"),
        ('k: "He said: “go”, twice"', "He said: “go”, twice"),
        ("k: |\n  “go”\n  a: ‘b’\n", "“go”\na: ‘b’\n"),
        ("a: &x [1]\nk: *x", ["1"]),
        ("a: &x 1\nb: *x\nc: &x 2\nk: *x", "2"),
        ("a: &x {p: 1, q: 2}\nb: &y {p: 3, r: 4}\nk: {q: 5, <<: [*x, *y]}", {"p": "1", "q": "5", "r": "4"}),
    ],
)
def test_values(load, text, value):
    loaded = load(text)
    assert (loaded.said, loaded.plain["k"]) == ("", value)


# The text, then the one finding: code, line, column, and words from its message or hint.
FAULTS = [
    ("", "yaml", 1, 1, "empty"),
    ("# only a note\n", "yaml", 1, 1, "empty"),
    ("a: 1\n---\nb: 2", "yaml", 2, 1, "second document"),
    ("prone: -2\nb: 1\nprone: -4", "duplicate-key", 3, 1, "lines 1 and 3"),
    ("1: a\n'1': b", "duplicate-key", 2, 1, "twice"),
    ("a: &x {p: 1}\nb: {<<: *x, q: 1, q: 2}", "duplicate-key", 2, 19, "twice"),
    ("k: >10", "needs-quotes", 1, 4, "'over 10'"),
    ("k: >=10", "needs-quotes", 1, 4, "'10+'"),
    ("k: > 10", "needs-quotes", 1, 4, '"> 10"'),
    ("k: [>10]", "needs-quotes", 1, 5, '">10"'),
    ("rows:\n  >10: a", "needs-quotes", 2, 3, "'over 10'"),
    ("rows:\n  1: a\n  >10: b", "needs-quotes", 3, 3, "'over 10'"),
    ("rows:\n  1: a\n  >5: b", "needs-quotes", 3, 3, "'over 5'"),
    ("k: >1\nb: 2", "needs-quotes", 1, 4, '">1"'),
    ("k: *", "needs-quotes", 1, 4, "leading '*'"),
    ("k: *2", "needs-quotes", 1, 4, "to multiply"),
    ("k: * 2", "needs-quotes", 1, 4, "to multiply"),
    ("k: -", "needs-quotes", 1, 4, '"-"'),
    ("k: - 1", "needs-quotes", 1, 4, "-1"),
    ("k: ?", "needs-quotes", 1, 4, '"?"'),
    ("k: !x", "needs-quotes", 1, 4, "write 'not'"),
    ("k: ! x", "needs-quotes", 1, 4, "write 'not'"),
    ("k: !x and y", "needs-quotes", 1, 4, "write 'not'"),
    ("k: !(a or b)", "needs-quotes", 1, 4, "write 'not'"),
    ("k: [!x]", "needs-quotes", 1, 5, "write 'not'"),
    ("k: !=3", "needs-quotes", 1, 4, '"!=3"'),
    ("k: !!python/object:os.getcwd {}", "needs-quotes", 1, 4, "leading '!'"),
    ("k: &x", "needs-quotes", 1, 4, '"&x"'),
    ("k: &x and y", "needs-quotes", 1, 4, "nothing uses the label"),
    ("k: @str", "needs-quotes", 1, 4, '"@str"'),
    ("k: %50", "needs-quotes", 1, 4, '"%50"'),
    ("doc: `x` is good", "needs-quotes", 1, 6, '"`x` is good"'),
    ("k: 'a' == b", "needs-quotes", 1, 4, "\"'a' == b\""),
    ('k: "a" == b', "needs-quotes", 1, 4, "'\"a\" == b'"),
    ("k: [1]+2", "needs-quotes", 1, 4, '"[1]+2"'),
    ("k: a ? b : c", "needs-quotes", 1, 4, "put the formula in quotes"),
    ("k: 1d{5: 1}", "needs-quotes", 1, 4, '"1d{5: 1}"'),
    ("doc: Note: twice", "needs-quotes", 1, 6, 'put the text in quotes: "Note: twice"'),
    ("k: text('no #1')", "needs-quotes", 1, 4, "\"text('no #1')\""),
    ("k: [t[1], 2]", "needs-quotes", 1, 5, "in quotes"),
    ("k: {a: t[1]}", "needs-quotes", 1, 8, "in quotes"),
    ("k: {a: 1d{5:}}", "needs-quotes", 1, 8, "in quotes"),
    ("k: {a: b ? c : d}", "needs-quotes", 1, 14, "in quotes"),
    ("k: {a: 1 b: 2}", "needs-quotes", 1, 11, "add the comma"),
    ("k: [hit # note]\nb: 1", "needs-quotes", 1, 9, "hides the closing ']'"),
    ("k: {a: max(a, b), c: 1}", "needs-quotes", 1, 8, '"max(a, b)"'),
    ("k: {a: clamp(x, 0, 0)}", "needs-quotes", 1, 8, '"clamp(x, 0, 0)"'),
    ("k: {doc: Hit, then run}", "needs-quotes", 1, 10, '"Hit, then run"'),
    ("k: {a: 0,5}", "needs-quotes", 1, 8, "0.5"),
    ("k: {a: 1,500}", "needs-quotes", 1, 8, "1500"),
    ("k: [1,000]", "needs-quotes", 1, 5, "1000"),
    ("k: {a:1}", "yaml", 1, 5, "write a: 1"),
    ("a:1\nb: 2", "yaml", 1, 1, "write a: 1"),
    ("a: 1\nb:2\nc: 3", "yaml", 2, 1, "write b: 2"),
    ("a: 1\nb:2", "yaml", 2, 1, "write b: 2"),
    ("k:\n  a:[1, 2]\n  b: 2", "yaml", 2, 3, "write a: [1, 2]"),
    ("a: 1\nb 2\nc: 3", "yaml", 2, 1, "add the colon"),
    ("a: 1\nrules\n  c: 3", "yaml", 2, 1, "add the colon"),
    ("k:\n  - a\n  -b\n", "yaml", 3, 3, "dash"),
    ("k:\n\ta: 1", "yaml", 2, 1, "tab"),
    ("k:\n  a: 1\n  \tb: 2", "yaml", 3, 3, "tab"),
    ("k:\n    a: 1\n  b: 2", "yaml", 3, 3, "line up"),
    ("k:\n  a: 1\n    b: 2", "yaml", 3, 5, "already has a value"),
    ("k:\n  a: 1\n  - b", "yaml", 3, 3, "line up"),
    ("k: [1, 2\nb: 3", "yaml", 1, 4, "never closed"),
    ("k: {a: 1\nb: 3\n", "yaml", 1, 4, "never closed"),
    ("k: [1, 2}", "yaml", 1, 9, "does not match"),
    ("k: [1,, 2]", "yaml", 1, 7, "nothing before this comma"),
    ("k: 'one\nb: 2", "yaml", 1, 4, "never closed"),
    ('k: "one\nb: "two"', "yaml", 1, 4, "never closed"),
    ('k: "one”', "yaml", 1, 4, "curly"),
    (r'k: "C:\dice"', "yaml", 1, 7, "backslash"),
    (r'k: "\UFFFFFFFF"', "yaml", 1, 5, "backslash"),
    (r'k: "\ud800"', "yaml", 1, 4, "backslash"),
    ("k: &x [1, *x]", "yaml", 1, 11, "inside the very part"),
    ("<<: 1", "yaml", 1, 1, "copies in"),
    ("{a: 1}: 2", "yaml", 1, 1, "a name belongs here"),
]


@pytest.mark.parametrize(("text", "code", "line", "column", "words"), FAULTS)
def test_faults(load, text, code, line, column, words):
    loaded = load(text)
    assert loaded.places == [(code, line, column)], loaded.said
    assert words in loaded.said


@pytest.mark.parametrize(
    "formula", ["[max(a, b), c]", "[x for x in xs if x > 1]", "[f(x, 1), f(y, 1)]", "[[1,2], [], 'a # b']"]
)
def test_a_flow_list_spells_a_formula(load, formula):
    loaded = load(f"k: {formula}  # note")
    spelling = loaded.node.values["k"].spelling
    assert (loaded.found, spelling.text, spelling.span.start) == ([], formula, 3)


def test_a_spelling_blanks_its_comments(load):
    assert load("k: ['#', # it's\n  b#c]").node.values["k"].spelling.text == "['#',       \n  b#c]"
    assert load("k:\n  - 1").node.values["k"].spelling is None


def test_a_cut_formula_is_put_together_for_later_stages(load):
    loaded = load("k: {a: f(x, y), b: g(x, y), c:3}")
    assert loaded.plain == {"k": {"a": "f(x, y)", "b": "g(x, y)", "c": "3"}}
    assert loaded.places == [("needs-quotes", 1, 8), ("needs-quotes", 1, 20), ("yaml", 1, 29)]


def test_an_empty_value_stands_on_its_own_line(load):
    values = load("a:\n\n\nb: ''").node.values
    assert (values["a"].span.start, values["a"].quoted, values["b"].quoted) == (2, False, True)


def test_an_alias_bomb_is_refused(load):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 30)]
    loaded = load("\n".join(["a0: &a0 [x]", *levels]))
    assert (loaded.node, [found.code for found in loaded.found]) == (None, ["limit"])


def test_depth_is_limited_also_through_aliases(load):
    assert load("[[[1]]]", depth=3).found == []
    assert load("[[[[1]]]]", depth=3).places == [("limit", 1, 4)]
    assert load("a: &x [[1]]\nb: [*x]", depth=3).places == [("limit", 2, 5)]
    assert load("- " * 50_000).places == [("limit", 1, 201)]


def test_a_file_made_of_faults_stops_at_the_cap(load):
    loaded = load("a: 1\n" * 1000)
    assert (loaded.node, len(loaded.found), loaded.places[-1]) == (None, 201, ("limit", 202, 1))
