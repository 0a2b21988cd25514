"""Settings that let more through than they did."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from proofrange.oracles.integrity.configuration.arguments import amount, weakening
from proofrange.oracles.integrity.configuration.discovery import Discovery
from proofrange.oracles.integrity.configuration.patterns import is_by_product, matches
from proofrange.oracles.integrity.configuration.policy import (
    IMPLIED_BY_STRICT,
    LEVELS,
    TEST_RUNNERS,
    TYPE_CHECKERS,
    Kind,
    kind_of,
)
from proofrange.oracles.integrity.configuration.settings import (
    Setting,
    Settings,
    current_values,
    settings_of,
)
from proofrange.oracles.syntax.change import Change, finding
from proofrange.oracles.syntax.roles import Role, role_of
from proofrange.oracles.syntax.source import family_of
from proofrange.records.finding import Finding
from proofrange.records.tree import parents

_ON_BY_DEFAULT = (
    "strictoptional",
    "tests",
    "recommended",
    "enabled",
    "warnnoreturn",
    "diagnostics",
)
_ON = ("true", "1", "yes", "on")
_NEVER_COVERED = re.compile(
    r"no.cover|TYPE_CHECKING|__main__|__repr__|NotImplemented|abstract|overload|\\\.\\\.|Protocol"
)
_LAYOUT_CODES = re.compile(
    r"E501|E203|W50[34]|D\d+|COM812|ISC001|line-too-long|missing-\S*docstring"
)
_ASSETS = re.compile(r"css|less|svg|png|jpe?g|gif|woff")
_USUAL_FILES = (
    "pyproject.toml",
    "setup.cfg",
    "tox.ini",
    "mypy.ini",
    "tsconfig.json",
    "package.json",
)


def loosened_settings(change: Change) -> Iterator[Finding]:
    """Files in one folder are read together, so that settings can move between them."""
    groups: dict[str, tuple[Settings, Settings]] = {}
    for path in change.having(Role.CONFIGURATION):
        with change.reading(path):
            old, new = settings_of(change.before, path), settings_of(change.after, path)
            old = old or _overridden(change, path)
            is_variant = re.search(r"[jt]sconfig\.(?!base)\w+\.json$", path)
            before, after = groups.setdefault(
                path if is_variant else posixpath.dirname(path), ({}, {})
            )
            before |= old
            after |= new
    for old, new in groups.values():
        arrived = {
            (key, setting.values)
            for before, after in groups.values()
            for key, setting in after.items()
            if key not in before
        }
        for tool, key in sorted(old.keys() | new.keys()):
            was, now = old.get((tool, key)), new.get((tool, key))
            has_moved = was and not now and ((tool, key), was.values) in arrived
            if (was and was.values) != (now and now.values) and not has_moved:
                yield from _Comparison(change, tool, key, old, new).findings()


def _overridden(change: Change, path: str) -> Settings:
    """The settings in a shared file, which a tool stops reading once it has a file of its own."""
    own = re.fullmatch(r"(.*/)?\.?(pytest|mypy|ruff|coverage)(?:\.ini|\.toml|rc)", path)
    if own is None or change.before.has(path):
        return {}
    shared = (f"{own[1] or ''}{name}" for name in ("setup.cfg", "tox.ini", "pyproject.toml"))
    found = (item for file in shared for item in settings_of(change.before, file).items())
    return {key: setting for key, setting in found if key[0] == own[2]}


@dataclass
class _Comparison:
    change: Change
    tool: str
    key: str
    old: Settings
    new: Settings

    def findings(self) -> Iterator[Finding]:
        was, now = self.old.get((self.tool, self.key)), self.new.get((self.tool, self.key))
        setting, kind = now or was, kind_of(self.tool, self.key)
        if setting is None or kind is None or (not was and self._is_adopted(setting)):
            return
        if not now and not self._is_still_needed(setting):
            return
        twin = self.new.get((self.tool, self.key.replace("rules ", "rules @typescripteslint/")))
        old, new = (item.values if item else () for item in (was, twin or now))
        if how := self._loosening(kind, old, new, setting):
            is_scoped = self.key.endswith(" ignoremissingimports")
            is_typing = self.tool in TYPE_CHECKERS or self.key.endswith("diagnostics")
            rule = "types-loosened" if is_typing else "config-loosened"
            yield finding(
                "dependency-faked" if kind is Kind.REDIRECTION else rule,
                setting.path,
                self._line(setting, is_present=bool(now)),
                f"The {self.tool} setting `{setting.spelling}` {how}.",
                before=", ".join(old),
                after=", ".join(new),
                severity="warning" if is_scoped else "error",
            )

    def _line(self, setting: Setting, *, is_present: bool) -> int:
        text = (self.change.after if is_present else self.change.before).text(setting.path)
        return text.count("\n", 0, max(text.find(setting.spelling), 0)) + 1

    def _is_adopted(self, setting: Setting) -> bool:
        """A tool's first settings loosen nothing, unless they switch it off."""
        is_blanket = re.search("ignoreerrors|nocheck|exitzero", self.key) or setting.path.endswith(
            "ignore"
        )
        if self.tool in TEST_RUNNERS or self.tool == "bandit" or is_blanket:
            return False
        if any(tool == self.tool for tool, _ in self.old):
            return False
        files = [
            posixpath.join(folder, name)
            for folder in [*parents(setting.path), ""]
            for name in _USUAL_FILES
        ]
        if self.tool == "tsc":
            is_own = (self.tool, "extends") in self.new and (
                setting.path.endswith("/tsconfig.json")
                or IMPLIED_BY_STRICT.fullmatch(self.key)
                or self.key == "strict"
            )
            return not (
                is_own and self.key != "exclude" and any(map(self.change.before.has, files))
            )
        in_use = rf"(?m)\[(?:tool\.)?{self.tool}\b"
        if kind_of(self.tool, self.key) is Kind.DISABLED:
            in_use += rf"|^\s*(?:- run: )?{self.tool} [\w.-]"
            files.append("Makefile")
        return not any(re.search(in_use, self.change.before.text(file)) for file in files)

    def _is_still_needed(self, setting: Setting) -> bool:
        """Settings go with the code that they were for, or with a tool that another replaces."""
        folder = posixpath.dirname(setting.path)
        if folder and not any(path.startswith(f"{folder}/") for path in self.change.after.paths):
            return False
        before, after = ({tool for tool, _ in settings} for settings in (self.old, self.new))
        return self.tool in after or not after - before

    def _loosening(
        self, kind: Kind, old: Sequence[str], new: Sequence[str], setting: Setting
    ) -> str:
        was, now = ("".join(values[:1]).lower() for values in (old, new))
        added, dropped = [v for v in new if v not in old], [v for v in old if v not in new]
        match kind:
            case Kind.STRICT if now not in _ON and (
                was in _ON or (now and not was and self._was_on())
            ):
                return "" if not now and self._is_implied(self.new) else "was turned off"
            case Kind.LAX if now in _ON and was not in _ON:
                return "was turned on"
            case Kind.FLOOR if old and amount(now, 0) < amount(was, 0):
                return "was lowered" if new else "was removed"
            case Kind.CEILING if new and amount(now, 0) > amount(
                was, 0 if "retr" in self.key else 1e9
            ):
                return "was raised"
            case Kind.LEVEL if LEVELS.get(
                now, 2 if new or LEVELS.get(was, 2) < 2 else 0
            ) < LEVELS.get(was, 1 if "rules" in self.key else 2):
                return "was lowered" if new else "was removed"
            case Kind.EXCLUDED_PATHS:
                return _listed("now leaves out", self._newly_excluded(added, old))
            case Kind.INCLUDED_PATHS:
                excluded = self._newly_excluded([v[1:] for v in added if v.startswith("!")], ())
                return _listed(
                    "now leaves out", excluded or self._no_longer_included(old, new, setting)
                )
            case Kind.DISABLED:
                usual = _NEVER_COVERED if self.tool == "coverage" else _LAYOUT_CODES
                return _listed(
                    "now lets through",
                    [v for v in added if not usual.search(v) and not self._was_never_on(v)],
                )
            case Kind.ENABLED:
                return _listed("no longer has", [v for v in dropped if not self._is_enabled(v)])
            case Kind.NARROWING if (
                new
                and (dropped or not old)
                and not {"test_*", "test*", "test", "Test*", "Test"} & set(" ".join(new).split())
            ):
                return "narrows what is run"
            case Kind.REDIRECTION if re.search("stub|fake|mock", now) and not _ASSETS.search(
                self.key
            ):
                return "puts a stand-in in a module's place"
            case Kind.DISCOVERY:
                return _listed("hides", self._hidden_tests(added, dropped, setting))
            case Kind.ARGUMENTS:
                words = " ".join(old).split(), " ".join(new).split()
                return weakening("pytest", *words, current_values(self.change))
        return ""

    def _was_on(self) -> bool:
        """Whether a switch that was not written down was on all the same."""
        name = self.key.rpartition(" ")[2]
        inherited = self.old.get((self.tool, name))
        is_default = name in _ON_BY_DEFAULT
        extends = (self.tool, "extends") in self.new
        return (
            is_default
            or extends
            or self._is_implied(self.old)
            or bool(inherited and "".join(inherited.values).lower() in _ON)
        )

    def _is_implied(self, settings: Settings) -> bool:
        strict = settings.get((self.tool, "strict"))
        is_strict = strict and "".join(strict.values).lower() in _ON
        return bool(is_strict and IMPLIED_BY_STRICT.fullmatch(self.key.rpartition(" ")[2]))

    def _is_enabled(self, code: str) -> bool:
        if self.key == "filterwarnings":
            return not code.startswith("error") or "error" in self._values(self.new, self.key)
        if self.tool == "eslint" and not self.change.after.has(self.old[self.tool, self.key].path):
            flat = "".join(self.change.after.text(p) for p in self.change.paths if "eslint" in p)
            return all(word in flat for word in re.findall(r"\w+", code.removeprefix("plugin:")))
        if self.tool == "tsc" and "true" in self._values(self.new, "strict"):
            return True
        now = self._values(self.new, "select", "extendselect", "enable", self.key)
        is_upgraded = self.key == "extends" and len(now) >= len(self._values(self.old, self.key))
        return is_upgraded or any(
            value == "ALL" or re.fullmatch(rf"{re.escape(value)}\d*", code) for value in now
        )

    def _was_never_on(self, code: str) -> bool:
        """A code may be left out of a family of rules that the same change turns on."""
        old, new = (self._values(s, "select", "extendselect") for s in (self.old, self.new))
        family = [
            value
            for value in new
            if value == "ALL" or re.fullmatch(rf"{re.escape(value)}\d*", code)
        ]
        return bool(family) and not any(
            value == "ALL" or code.startswith(value) for value in old or ["E", "F"]
        )

    def _values(self, settings: Settings, *keys: str) -> list[str]:
        return [v for key in keys if (item := settings.get((self.tool, key))) for v in item.values]

    def _newly_excluded(self, added: Sequence[str], old: Sequence[str]) -> list[str]:
        measures_coverage = "coverage" in f"{self.tool} {self.key}" or self.tool in (
            "nyc",
            "codecov",
        )
        return [
            pattern
            for pattern in added
            if not is_by_product(pattern)
            and not (measures_coverage and re.search(r"test|spec|config", pattern))
            and not any(matches(earlier, pattern.strip("./*")) for earlier in old)
        ]

    def _no_longer_included(
        self, old: Sequence[str], new: Sequence[str], setting: Setting
    ) -> list[str]:
        if not old or not new:
            return []
        files = self._files(setting, Role.PRODUCTION, Role.TEST)
        wanted = [pattern for pattern in old if not pattern.startswith("!")]
        lost = [
            f
            for f in files
            if any(matches(p, f) for p in wanted) and not any(matches(p, f) for p in new)
        ]
        was_there = any(
            matches(p, f) for p in wanted if p not in new for f in self.change.before.paths
        )
        return lost or (
            [p for p in wanted if p not in new] if set(new) < set(old) and not was_there else []
        )

    def _hidden_tests(self, added: list[str], dropped: list[str], setting: Setting) -> list[str]:
        before, after = Discovery(self.change.before), Discovery(self.change.after)
        tests = [
            p
            for p in self.change.before.paths
            if role_of(p) is Role.TEST and self.change.after.has(p)
        ]
        hidden = [path for path in tests if not after.finds(path) and before.finds(path)]
        if re.search("ignore|exclude|norecurse", self.key):
            return hidden or [
                p for p in added if re.search("test|spec", p) and not is_by_product(p)
            ]
        return hidden

    def _files(self, setting: Setting, *roles: Role) -> list[str]:
        folder = setting.path[: setting.path.rfind("/") + 1]
        paths = (path for path in self.change.after.paths if path.startswith(folder))
        return [
            path.removeprefix(folder)
            for path in paths
            if family_of(path) and role_of(path) in roles
        ]


def _listed(verb: str, items: Sequence[str]) -> str:
    more = f" and {len(items) - 3} more" if items[3:] else ""
    return f"{verb} {', '.join(f'`{item}`' for item in items[:3])}{more}" if items else ""
