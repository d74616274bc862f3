"""Exact answers for programs and spreadsheets. Nothing is folded or rounded, and chances run from 0 to 1."""

from collections.abc import Iterator
from typing import Any

from rulewright.report.exact.advice import Advice
from rulewright.report.exact.answers import Answer
from rulewright.report.exact.balance import Cell, Change, ExactBalance
from rulewright.report.exact.bounded import Bounded
from rulewright.report.grid import csv_text
from rulewright.report.simulation.figures import ending_text
from rulewright.simulate.tally import DRAW, UNFINISHED, win

_HEADING = ("measure", "name", "detail", "value", "low", "high")


def answer_json(answer: Answer) -> dict[str, Any]:
    start, mean = answer.occasion.start, answer.mean_rounds
    found = {
        "chances": {side: answer.chance(win(side)).low for side in answer.sides},
        "error_bound": answer.error_bound,
        "draws": answer.chance(DRAW).low,
        "unfinished": answer.chance(UNFINISHED).low,
        "intervals": {side: list(answer.chance(win(side))) for side in answer.sides},
        "settled": answer.is_settled,
        "shortfall": answer.settled.shortfall or None,
        "positions": answer.settled.positions,
        "encounter": answer.occasion.title,
        "rounds": {
            "mean": mean.low,
            "mean_interval": list(mean),
            "outcomes": [
                {"value": number, "probability": chance} for number, chance in answer.rounds.items()
            ],
        },
        **({"from_round": start.round} if start else {}),
    }
    if not (answer.advice and answer.usual):
        return found
    gain = {"gain": answer.gain.low, "gain_interval": list(answer.gain)}
    best = {"side": answer.advice.side, **gain, **_advice_json(answer.advice)}
    return found | {"best": best, "policies": answer_json(answer.usual)}


def _advice_json(advice: Advice) -> dict[str, Any]:
    return {
        "situations": [
            {
                "text": str(hint),
                **hint.situation._asdict(),
                "subject": hint.situation.subject or None,
                "when": [{**one._asdict(), "values": list(one.values)} for one in hint.situation.when],
            }
            for hint in advice.hints
        ],
        "choices": [
            {**use._asdict(), "name": use.name or "pass", "subject": use.subject or None}
            for use, _ in advice.worths
        ],
        "never_offered": list(advice.never_offered or ()),
        "not_tried": list(advice.not_tried),
    }


def exact_json(balance: ExactBalance) -> dict[str, Any]:
    notes = {"notes": [*balance.caveats(), *filter(None, [balance.shortfall()])]}
    if not balance.varied:
        return _cell_json(balance, balance.cells[0]) | notes
    even = balance.most_even()
    return {
        "error_bound": balance.error_bound,
        "vary": balance.varied,
        "cells": [
            {"values": dict(zip(balance.varied, cell.values, strict=True)), **_cell_json(balance, cell)}
            for cell in balance.cells
        ],
        "most_even": dict(zip(balance.varied, even.values, strict=True)) if even else None,
        **notes,
    }


def _cell_json(balance: ExactBalance, cell: Cell) -> dict[str, Any]:
    found = list(map(answer_json, cell.answers))
    if not balance.books:
        return found[0]
    return {
        "chances": found[1]["chances"],
        "error_bound": max(one.error_bound for one in cell.answers),
        "books": dict(zip(("before", "after"), balance.books, strict=True)),
        "before": found[0],
        "after": found[1],
        "changes": [
            {
                "measure": one.name,
                "change": one.size.middle,
                "error_bound": one.size.width / 2,
                "interval": list(one.size),
                "verdict": one.verdict,
            }
            for one in _changes(cell)
        ],
        "verdict": cell.verdict(),
        "summary": " ".join([cell.comparison(), *cell.on_what_is_new()]),
    }


def _changes(cell: Cell) -> list[Change]:
    return [one for one in (*cell.changes(), cell.usual_change()) if one]


def exact_csv(balance: ExactBalance) -> str:
    is_best = balance.answers[-1].advice is not None
    rows = [[*balance.varied, *["book"] * bool(balance.books), *["play"] * is_best, *_HEADING]]
    for cell in balance.cells:
        for book, answer in zip(
            [["before"], ["after"]] if balance.books else [[]], cell.answers, strict=True
        ):
            for play, one in zip([["policies"], ["best"]] if is_best else [[]], answer.both, strict=True):
                rows += [[*cell.values, *book, *play, *row] for row in _rows(one)]
        for change in _changes(cell) if balance.books else ():
            play = ["policies" if change == cell.usual_change() else "best"] * is_best
            told = [change.name, change.verdict, *_numbers(change.size.middle, *change.size)]
            rows.append([*cell.values, "change", *play, "change", *told])
    return csv_text(rows)


def _numbers(*numbers: float) -> list[str]:
    return [f"{number:.15g}" for number in numbers]


def _bounded(figure: Bounded) -> list[str]:
    return _numbers(figure.low, *figure)


def _rows(answer: Answer) -> Iterator[list[str]]:
    for ending in (*map(win, answer.sides), DRAW, UNFINISHED):
        yield ["outcome", ending_text(ending), "", *_bounded(answer.chance(ending))]
    yield ["mean", "rounds", "", *_bounded(answer.mean_rounds)]
    for number in answer.rounds:
        yield ["rounds", "rounds", str(number), *_bounded(answer.lasting([number]))]
    if advice := answer.advice:
        yield ["gain", ending_text(win(advice.side)), "", *_bounded(answer.gain)]
        for use, title in advice.worths:
            yield ["offered", title, "", *_numbers(use.offered), "", ""]
            yield ["taken", title, use.verdict, *_numbers(use.taken), "", ""]
        for hint in advice.hints:
            yield ["situation", hint.situation.who, str(hint), *_numbers(hint.situation.gain), "", ""]
