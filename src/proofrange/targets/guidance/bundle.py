"""What one `--guidance` names: rules, or a skill."""

import os
import re
from dataclasses import dataclass, field, replace
from pathlib import Path

from proofrange.formats.folders import read_folder
from proofrange.formats.rules import read_rules, split_front_matter
from proofrange.formats.text import read_text
from proofrange.records.base import digest
from proofrange.records.errors import UsageError
from proofrange.records.guidance import Rule
from proofrange.records.tree import Tree, tree_digest

NONE, PLACEBO = "none", "placebo"


@dataclass(frozen=True)
class Guidance:
    name: str
    rules: tuple[Rule, ...]
    skill: Tree = field(default_factory=dict)
    """A skill's own files. Empty for plain rules."""
    skill_name: str = "project-rules"
    is_placebo: bool = False
    """If set, `rules` only give the length of the neutral text that is delivered."""
    file_of: dict[str, str] = field(default_factory=dict)
    """For a skill: the file that holds each rule."""

    @property
    def digest(self) -> str:
        return digest([self.rules, tree_digest(self.skill), self.is_placebo])

    def only(self, ids: set[str]) -> "Guidance":
        """A skill keeps its SKILL.md, without which it is no skill."""
        rules = tuple(r for r in self.rules if r.id in ids or self.is_skill_file(r))
        dropped = {self.file_of.get(rule.id) for rule in self.rules if rule not in rules}
        skill = {path: entry for path, entry in self.skill.items() if path not in dropped}
        return replace(self, rules=rules, skill=skill)

    def is_skill_file(self, rule: Rule) -> bool:
        return self.file_of.get(rule.id) == "SKILL.md"

    def for_language(self, language: str) -> "Guidance":
        return self.only({rule.id for rule in self.rules if rule.applies_to(language)})

    def renamed(self, ids: dict[str, str]) -> "Guidance":
        rules = tuple(rule.model_copy(update={"id": ids[rule.id]}) for rule in self.rules)
        return replace(self, rules=rules, file_of={ids[i]: f for i, f in self.file_of.items()})


def locate(text: str) -> str:
    return text if text in (NONE, PLACEBO) else os.path.abspath(os.path.expanduser(text))


def load_guidance(path: Path) -> Guidance:
    if not path.exists():
        raise UsageError(f"--guidance {path}: no such file or folder. Or say none or placebo.")
    if path.name == "SKILL.md":
        path = path.parent
    rules = tuple(read_rules(path))
    if not (path / "SKILL.md").is_file():
        return Guidance(path.name, rules)
    files = read_folder(path, follow_links=True)
    stems = {re.sub(r"(?i)(\.instructions)?\.\w+$", "", name): name for name in files}
    named = split_front_matter(read_text(path / "SKILL.md"))[0].get("name") or path.name
    return Guidance(
        path.name,
        rules,
        skill=files,
        skill_name=re.sub(r"[^\w-]+", "-", named).strip("-") or "skill",
        file_of={rule.id: stems[rule.id] for rule in rules if rule.id in stems},
    )
