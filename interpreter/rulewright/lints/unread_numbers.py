"""A number or a plain die in a pool of symbol dice changes nothing."""

from rulewright.lints.subject import Subject
from rulewright.program.unread import warn_of_unread


def check(subject: Subject) -> None:
    program = subject.program
    if any(die.symbols for die in program.dice.values()):
        warn_of_unread(
            program.rules, [(rule, node) for node, rule in subject.nodes.items()], subject.findings
        )
