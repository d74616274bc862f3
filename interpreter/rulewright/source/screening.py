"""A quick way to tell that a file fits its schema. Most do, and jsonschema is slow to import and to run.

It gives the same verdict as jsonschema, which is left to say what is wrong with the others.
"""

import re
from collections.abc import Callable
from typing import Any

from rulewright.source.nodes import Mapping, Node, Scalar, Sequence

Test = Callable[[Node], bool]

_ABOUT = {"$schema", "$comment", "definitions", "title", "description", "x-hint", "x-may-be-empty"}
_READ_BY_OTHERS = {"then", "else", "additionalProperties"}


class Screen:
    def __init__(self, schema: Any) -> None:
        """`schema` has its references followed, and allows no null."""
        self._tests: dict[int, Test] = {}
        self.passes = self._test(schema)

    def _test(self, schema: Any) -> Test:
        if isinstance(schema, bool):
            return lambda node: schema
        if id(schema) not in self._tests:
            parts: list[Test] = []

            def passes(node: Node) -> bool:
                for part in parts:  # noqa: SIM110  (all() takes twice as long)
                    if not part(node):
                        return False
                return True

            # Stored first, since a schema may hold itself.
            self._tests[id(schema)] = passes
            if "properties" in schema or "additionalProperties" in schema:
                parts.append(self._keys(schema))
            keywords = schema.keys() - _ABOUT - _READ_BY_OTHERS - {"properties"}
            parts += [self._keyword(keyword, schema[keyword], schema) for keyword in keywords]
        return self._tests[id(schema)]

    def _keys(self, schema: Any) -> Test:
        known = {key: self._test(part) for key, part in schema.get("properties", {}).items()}
        other = self._test(schema.get("additionalProperties", True))
        return lambda node: (
            not isinstance(node, Mapping)
            or all(known.get(key, other)(value) for key, value in node.values.items())
        )

    def _keyword(self, keyword: str, wanted: Any, schema: Any) -> Test:
        match keyword:
            case "type":
                types = {wanted} if isinstance(wanted, str) else set(wanted)
                return lambda node: _type_of(node) in types
            case "items":
                item = self._test(wanted)
                return lambda node: not isinstance(node, Sequence) or all(map(item, node.items))
            case "minItems":
                return lambda node: not isinstance(node, Sequence) or len(node.items) >= wanted
            case "minProperties":
                return lambda node: not isinstance(node, Mapping) or len(node.values) >= wanted
            case "required":
                return lambda node: not isinstance(node, Mapping) or all(key in node.values for key in wanted)
            case "dependencies":
                needs = {key: self._keyword("required", others, schema) for key, others in wanted.items()}
                return lambda node: (
                    not isinstance(node, Mapping)
                    or all(needs[key](node) for key in needs if key in node.values)
                )
            case "enum":
                return lambda node: isinstance(node, Scalar) and node.text in wanted
            case "pattern":
                search = re.compile(wanted).search
                return lambda node: not isinstance(node, Scalar) or _is_null(node) or bool(search(node.text))
            case "anyOf" | "oneOf":
                ways = list(map(self._test, wanted))
                most = 1 if keyword == "oneOf" else len(ways)
                return lambda node: 1 <= sum(way(node) for way in ways) <= most
            case "not":
                barred = self._test(wanted)
                return lambda node: not barred(node)
            case "if":
                test, then, otherwise = (self._test(schema.get(key, True)) for key in ("if", "then", "else"))
                return lambda node: (then if test(node) else otherwise)(node)
        raise NotImplementedError(f"the schemas use '{keyword}', which screening does not know")


def _is_null(scalar: Scalar) -> bool:
    return not (scalar.text or scalar.quoted)


def _type_of(node: Node) -> str:
    if isinstance(node, Scalar):
        return "null" if _is_null(node) else "string"
    return "array" if isinstance(node, Sequence) else "object"
