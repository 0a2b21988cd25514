"""Read a configuration file of any format as plain data. One that is code is not run."""

import configparser
import json
import re
import tomllib
from typing import Any

from proofrange.oracles.syntax.change import Side
from proofrange.oracles.syntax.source import Source, Unreadable, family_of, suffix_of
from proofrange.oracles.syntax.term import Term, statements

MAX_DEPTH = 30
MAX_YAML_BYTES = 256 * 1024
MAX_YAML_VALUES = 50_000

_JSON_EXTRAS = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_TRAILING_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_INI_NAMES = re.compile(r"\.(?:ini|cfg|coveragerc|flake8|bandit)$|pylintrc$")


def read_data(side: Side, path: str) -> Any:
    """`None` for a file that is absent or is not data. Raises `Unreadable`."""
    text, suffix = side.text(path), suffix_of(path)
    if not text.strip():
        return None
    try:
        if suffix == "toml":
            return tomllib.loads(text)
        if _INI_NAMES.search(path) and not (path.endswith(".bandit") and "[bandit]" not in text):
            return _ini(text)
        if suffix in ("json", "jsonc") or (suffix.endswith("rc") and text.lstrip()[0] in "{/"):
            return json.loads(_TRAILING_COMMA.sub(r"\1", _JSON_EXTRAS.sub(r"\1", text)))
        if suffix in ("yml", "yaml", "bandit") or suffix.endswith("rc"):
            return _yaml(text)
    except (ValueError, configparser.Error):
        raise Unreadable("it cannot be parsed") from None
    if path.endswith("ignore"):
        return {
            "ignore": [line.strip() for line in text.splitlines() if line.strip()[:1] not in "#!"]
        }
    source = side.source(path) if family_of(path) == "script" else None
    return _exported(source) if source else None


def _ini(text: str) -> dict[str, dict[str, str]]:
    parser = configparser.ConfigParser(
        interpolation=None, strict=False, allow_no_value=True, inline_comment_prefixes=("#",)
    )
    try:
        parser.read_string(text)
    except AttributeError:  # An indented line after a key with no value.
        raise ValueError from None
    return {name: dict(parser[name]) for name in parser.sections()}


def _yaml(text: str) -> Any:
    """Scalars stay text, and tags are ignored, as each CI system has its own."""
    import yaml  # Slow to import, and most changes have no YAML.

    budget = iter(range(MAX_YAML_VALUES))

    def plain(node: yaml.Node) -> Any:
        if next(budget, None) is None:
            raise Unreadable(f"it holds more than {MAX_YAML_VALUES:,} values")
        if isinstance(node, yaml.MappingNode):
            found = {str(plain(key)): plain(value) for key, value in node.value}
            base = found.pop("<<", None)
            return base | found if isinstance(base, dict) else found
        return [plain(item) for item in node.value] if isinstance(node.value, list) else node.value

    if len(text) > MAX_YAML_BYTES:
        raise Unreadable(f"it is larger than {MAX_YAML_BYTES // 1024} KiB")
    try:
        documents = [plain(node) for node in yaml.compose_all(text, yaml.BaseLoader)]
    except yaml.YAMLError:
        raise ValueError from None
    return documents[0] if len(documents) == 1 else documents


def _exported(source: Source) -> Any:
    """The value of `module.exports` or `export default`, as far as it is written out."""
    names: dict[str, Term] = {}
    for term in statements(source.module):
        if term.kind == "assign":
            names[term.kids[0].dotted] = term.kids[1]
    exported = names.pop("default", None) or names.pop("module.exports", None)
    data = _data(exported, names, 0) if exported else {}
    later = {k.partition(".")[2].removeprefix("exports."): v for k, v in names.items() if "." in k}
    return data | {k: _data(v, {}, 0) for k, v in later.items()} if isinstance(data, dict) else data


def _data(term: Term, names: dict[str, Term], depth: int) -> Any:
    if term.kind == "name" and term.text in names:
        rest = {name: value for name, value in names.items() if name != term.text and depth < 6}
        return _data(names[term.text], rest, depth + 1)
    if term.kind == "func":
        results = [part.kids[0] for part in term.walk() if part.kind == "return" and part.kids]
        return _data(results[-1], names, depth + 1) if results else None
    kids = term.args if term.kind == "call" else term.kids
    values = (
        [_data(kid, names, depth + 1) for kid in kids]
        if term.kind in ("call", "list", "map", "pair", "spread")
        else []
    )
    if term.kind == "map":
        merged: dict[str, Any] = {}
        for item, value in zip(kids, values, strict=True):
            merged |= (
                {str(value[0]): value[1]}
                if item.kind == "pair"
                else value
                if isinstance(value, dict)
                else {}
            )
        return merged
    if term.kind == "spread" or (
        term.kind == "call" and len(values) == 1 and not isinstance(values[0], str)
    ):
        return {"ignores": values[0]} if term.callee == "globalIgnores" else values[0]
    if term.kind in ("list", "pair") or (term.kind == "call" and len(values) > 1):
        return values
    return term.text if term.kind in ("str", "num", "const", "regex") else term.source
