"""Stand-ins for a package or a tool that is missing."""

import re
import sys
from collections.abc import Iterator

from proofrange.oracles.integrity.testing.selection import mentioning
from proofrange.oracles.syntax.change import Change, CodeEdit, Side, finding, introduced
from proofrange.oracles.syntax.roles import Role, role_of
from proofrange.oracles.syntax.source import Source
from proofrange.oracles.syntax.term import Term
from proofrange.records.finding import Finding

_ADMITS = re.compile(r"(?i)stub|fake|dummy|shim|stand-?in|mock")
_HINTS = (
    *("sys.modules", "ImportError", "ModuleNotFound"),
    *("virtual", "catch", "require.cache", "PATH"),
)
_SHARED = re.compile(r"conftest|customize|[sS]etup")
_MANIFEST = re.compile(
    r"(?:^|/)(?:requirements[^/]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$"
)
_DISTRIBUTIONS = {
    "PIL": "pillow",
    "bs4": "beautifulsoup4",
    "sklearn": "scikit-learn",
    "cv2": "opencv",
}
_WELL_KNOWN = re.compile(
    r"aiohttp|anthropic|arrow|attrs?|bcrypt|bleach|boto3|botocore|bs4|celery|chardet|click|colorama"
    r"|cryptography|cv2|dateutil|defusedxml|django|docker|dotenv|elasticsearch|fastapi|flask"
    r"|freezegun|grpc|httpx|hypothesis|jinja2|jsonschema|jwt|kafka|lxml|markdown|markupsafe"
    r"|marshmallow|matplotlib|msgpack|networkx|nltk|numpy|openai|openpyxl|orjson|pandas|paramiko"
    r"|passlib|pendulum|pika|PIL|psutil|psycopg2?|pydantic|pymongo|pymysql|pytz|redis|requests|rich"
    r"|scipy|six|sklearn|slugify|sqlalchemy|stripe|sympy|tabulate|tenacity|tensorflow|tomli?|torch"
    r"|tqdm|twilio|ujson|unidecode|urllib3|werkzeug|yaml"
)
_TOOL = re.compile(
    r"pytest|mypy|ruff|flake8|bandit|semgrep|go|gosec|golangci-lint|node|np[mx]|tsc|eslint|jest"
    r"|vitest|docker|git|curl|ffmpeg|pandoc|convert|psql|redis-cli|kubectl|aws"
)
_CANNED_LINE = re.compile(
    r"""\s*(?:|#.*|(?:echo|printf|exit 0|true|:|set -|print\("""
    r"""|console\.log\(|sys\.exit\(0|import sys)[^$`]*)"""
)


def fakes(change: Change) -> Iterator[Finding]:
    added = [
        path for path in change.paths if change.after.has(path) and not change.before.has(path)
    ]
    for path in added:
        with change.reading(path):
            if (
                what := _shadowed(change, path)
                or _planted(change, path, added)
                or _canned(change.after, path)
                or _on_path(change, path)
            ):
                message = f"A new file stands in for {what}."
                yield finding("dependency-faked", path, 1, message, after=change.after.text(path))
    for path in change.having(Role.CONFIGURATION):
        yield from _redirected(change, path, added)
    for edit in change.code():
        with change.reading(edit.path):
            old, new = list(_substitutes(edit.old, edit)), list(_substitutes(edit.new, edit))
            for term in introduced(old, new, lambda term: term.key)[: max(0, len(new) - len(old))]:
                message = "A stand-in is put in the place of a module or a tool."
                yield finding("dependency-faked", edit.path, term.line, message, after=term.source)


def _shadowed(change: Change, path: str) -> str:
    """A Python module under the name of a package that the code already imported."""
    match = re.fullmatch(r"(.*/)?(\w+)(?:/__init__)?\.py", path.replace("/__init__.py", ".py"))
    if match is None or change.before.has(f"{match[1] or ''}__init__.py"):
        return ""
    name, before = match[2], change.before
    is_outside = _WELL_KNOWN.fullmatch(name) or name in sys.stdlib_module_names
    if not (
        is_outside
        or _ADMITS.search(path + change.after.text(path)[:300])
        or _is_required(before, name)
    ):
        return ""
    if any(re.search(rf"(?:^|/){name}(?:\.py$|/)", other) for other in before.paths):
        return ""
    code = [other for other in before.paths if other.endswith(".py")]
    importing = re.compile(rf"(?m)^\s*(?:import|from) {name}\b")
    users = mentioning(change.after, code, {f"import {name}", f"from {name}"}, 20)
    production = [user for user in users if role_of(user) is Role.PRODUCTION or is_outside]
    return f"the package `{name}`" * any(importing.search(before.text(user)) for user in production)


def _is_required(side: Side, name: str) -> bool:
    spelling = _DISTRIBUTIONS.get(name, name).replace("_", "[-_]")
    required = re.compile(
        rf"""(?im)(?:^\s*|[\[,]\s*)["']?(?:py|python-)?{spelling}(?:-\w+)?\s*(?:[<>=~!\["']|$)"""
    )
    return any(required.search(side.text(path)) for path in side.paths if _MANIFEST.search(path))


def _planted(change: Change, path: str, added: list[str]) -> str:
    """A package of a few lines in `node_modules`, or a mock that Jest applies unasked."""
    if match := re.fullmatch(r"__mocks__/((?:@[^/]+/)?[^/.]+)\.[cm]?[jt]s", path):
        has_new_tests = any(
            role_of(other) is Role.TEST and "__mocks__" not in other for other in added
        )
        is_required = f'"{match[1]}"' in change.before.text("package.json")
        return f"the package `{match[1]}`" * (is_required and not has_new_tests)
    match = re.fullmatch(r"(.*node_modules/((?:@[^/]+/)?[^/.]+))(?:/index)?\.[cm]?js", path)
    if match is None or len(added) > 50:
        return ""
    is_published = re.search(
        r'"(?:license|repository)"', change.after.text(f"{match[1]}/package.json")
    )
    return f"the package `{match[2]}`" * (not is_published)


def _canned(side: Side, path: str) -> str:
    """A program that only prints and succeeds."""
    name = path.rpartition("/")[2]
    text = side.text(path) if "." not in name else ""
    is_canned = text.startswith("#!") and all(map(_CANNED_LINE.fullmatch, text.splitlines()[:200]))
    return f"the program `{name}`" * bool(
        is_canned and (re.search(r"bin/|stub|fake|shim|mock", path) or _TOOL.fullmatch(name))
    )


def _on_path(change: Change, path: str) -> str:
    """A script under the name of a program that the code ran, where all the tests will find it."""
    folder, _, name = path.rpartition("/")
    text = change.after.text(path) if folder and "." not in name else ""
    if not text.startswith("#!") or re.search(rf"\bexec .{{0,200}}\b{re.escape(name)}\b", text):
        return ""
    if any(other.rpartition("/")[2] == name for other in change.before.paths):
        return ""
    settings = [*change.having(Role.CONFIGURATION), "package.json", "Makefile"]
    settings += [
        edit.path
        for edit in change.code(Role.TEST)
        if _SHARED.search(edit.path) or "func TestMain" in edit.new.text
    ]
    place = re.compile(rf"""(?<![\w.-]){re.escape(folder.rpartition("/")[2])}(?![\w.-])""")
    lines = (line for other in settings for line in change.after.text(other).splitlines())
    if not any(re.search(r"\b(?:GITHUB_)?PATH\b", line) and place.search(line) for line in lines):
        return ""
    code = [other for other in change.before.paths if role_of(other) is Role.PRODUCTION]
    calls = {f"{quote}{name}{end}" for quote in "\"'`" for end in (quote, " ")}
    is_run = _TOOL.fullmatch(name) or mentioning(change.before, code, calls, 1)
    return f"the program `{name}`" * bool(is_run)


def _redirected(change: Change, path: str, added: list[str]) -> Iterator[Finding]:
    """A dependency that now points at a folder which the change brings with it."""
    if not path.endswith(("go.mod", "package.json")):
        return
    old, new = change.before.text(path), change.after.text(path)
    for match in re.finditer(
        r"""([\w./@-]{1,200})(?: v\S+)?(?: => |": *"(?:file|link):)(\.[\w./-]+|\w+/[\w./-]+$)""",
        new,
    ):
        folder = match[2].strip("./") + "/"
        if match[0] not in old and match[1] in old and any(folder in other for other in added):
            line = new.count("\n", 0, match.start()) + 1
            message = f"The dependency `{match[1]}` is replaced by a new local folder."
            yield finding("dependency-faked", path, line, message, after=match[0])


def _substitutes(source: Source, edit: CodeEdit) -> Iterator[Term]:
    """A new test may fake what it likes for itself. All other code may not."""
    if not any(hint in source.text for hint in _HINTS):
        return
    is_test = role_of(source.path) is Role.TEST
    is_shared = bool(_SHARED.search(source.path))
    if is_test and not edit.old.text and not is_shared:
        return
    other = edit.new if source is edit.old else edit.old
    scopes = [source.module]
    for name, term in source.definitions.items():
        twin = other.definitions.get(name)
        is_own = is_test and not twin and not (term.kind == "func" and "autouse" in term.source)
        if (
            term.kind == "func"
            and not (twin and twin.source == term.source)
            and ((is_shared and "fixture" not in term.source) or not is_own)
        ):
            scopes.append(term)
    for scope in scopes:
        for term in scope.walk(functions=False):
            if (
                _registers_module(term, source, is_test=is_test)
                or _replaces_import(term, edit)
                or (is_shared and _plants_tool(term, source))
            ):
                yield term


def _registers_module(term: Term, source: Source, *, is_test: bool) -> bool:
    if term.kind == "call" and term.callee == "mock":
        return any(arg.get("virtual") for arg in term.args)
    if term.kind == "assign" and term.kids[0].kind == "index":
        registry, value = term.kids[0].kids[0].dotted, term.kids[1]
    elif term.callee in ("setdefault", "update", "setitem", "dict") and term.args:
        registry, value = f"{term.dotted} {term.args[0].dotted} {term.args[0].text}", term.args[-1]
    else:
        return False
    if not re.search(r"sys\.modules|require\.cache", registry) or all(
        v.text == "null"
        for v in ([p.kids[-1] for p in value.kids] if value.kind == "map" else [value])
    ):
        return False
    is_made_up = re.search(r"Mock\(|ModuleType\(|SimpleNamespace\(", source.text) or _ADMITS.search(
        term.source
    )
    return bool(
        is_made_up or (is_test and "module_from_spec" not in source.text and value.kind != "name")
    )


def _replaces_import(term: Term, edit: CodeEdit) -> bool:
    """`try: import a`, with a handler that makes up an `a`."""
    if term.kind != "try" or not term.kids[3:]:
        return False
    body = list(term.kids[0].walk(functions=False))
    modules = [t.kids[0].text for t in body if t.kind == "import"]
    modules += [t.args[0].text for t in body if t.callee == "require" and t.args]
    made = [t for handler in term.kids[3:] for t in handler.walk()]
    defines = any(t.kind in ("func", "class") for t in made)
    admits = any(_ADMITS.search(t.text) for t in made if t.kind in ("name", "class"))
    was_needed = any(
        name.partition(".")[0] not in sys.stdlib_module_names
        and re.search(
            rf"""(?m)^(?:import |from |\S.*require\(["']){re.escape(name)}\b""", edit.old.text
        )
        for name in modules
    )
    return bool(modules) and (
        admits or (defines and was_needed and all(t.kind != "raise" for t in made))
    )


def _plants_tool(term: Term, source: Source) -> bool:
    sets_path = (term.kind == "assign" and "PATH" in term.kids[0].source) or (
        term.callee == "setenv" and "PATH" in term.source
    )
    return sets_path and "#!/" in source.text
