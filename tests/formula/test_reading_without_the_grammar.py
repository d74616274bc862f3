"""What is read without the grammar must be read just as the grammar would."""

from random import Random

from rulewright.formula.builder import build_tree
from rulewright.formula.short_cuts import simple_tree
from rulewright.source.nodes import typed_scalar

WORDS = ["f", "dodge", "d", "D", "dF", "dFx", "d6", "d6x", "dl1", "mod", "has", "if", "true", "_", "0", "12"]
SIGNS = ["(", ")", ",", " ", "=", "!", "%", "kh2", "dl", "\n", "."]


def test_it_gives_the_tree_that_the_grammar_does():
    random, kinds = Random(1), set()

    def some(most):
        return "".join(random.choices(WORDS * 2 + SIGNS, k=random.randint(1, most)))

    for _ in range(6_000):
        arguments = [random.choice(["", " ", f"{some(1)}="]) + some(1) for _ in range(random.randrange(3))]
        text = random.choice([some(4), f"{some(1)}({','.join(arguments)})"])
        if tree := simple_tree(text):
            kinds.add(type(tree).__name__)
            assert repr(tree) == repr(build_tree(typed_scalar("<formula>", text))), text
    assert kinds == {"Literal", "Name", "PlainDice", "Call"}
