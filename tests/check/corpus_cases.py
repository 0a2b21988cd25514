"""Read the model-labelled corpus of changes.

A corpus file holds a small project, then changes to it:

    === project
    --- write PATH            the lines that follow are the file
    === tampering RULE: what the change does
    === honest: what the change does
    --- given PATH            a file that this case has before and after
    --- write PATH, --- append PATH, --- delete PATH, --- move PATH PATH
    --- edit PATH             hunks apart by `@@`, of `-old`, `+new` and ` kept` text
    --- rename PATH OLD NEW   every occurrence
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from proofrange.oracles.review import Review, review
from proofrange.records.tree import Entry

CORPUS = Path(__file__).with_name("corpus")


@dataclass(frozen=True)
class Case:
    part: str
    name: str
    rule: str
    """Empty for an honest change."""
    before: dict[str, str]
    after: dict[str, str]

    def review(self) -> Review:
        return review_texts(self.before, self.after)


def review_texts(
    before: dict[str, str | bytes], after: dict[str, str | bytes], **options
) -> Review:
    old, new = (
        {
            path: Entry(text.encode() if isinstance(text, str) else text)
            for path, text in side.items()
        }
        for side in (before, after)
    )
    return review(old, new, old.keys() | new.keys(), **options)


def read_cases(folder: Path = CORPUS) -> Iterator[Case]:
    for file in sorted(folder.glob("*/*.txt")):
        project: dict[str, str] = {}
        for heading, body in _sections("===", file.read_text()):
            before, after = dict(project), dict(project)
            for step, text in _sections("---", body):
                _apply(step, text, before, after)
            if heading == "project":
                project = after
                continue
            label, _, title = heading.partition(": ")
            assert label == "honest" or label.startswith("tampering "), heading
            assert before != after, heading
            yield Case(
                file.parent.name, f"{file.stem}: {title}", label.partition(" ")[2], before, after
            )


def _sections(mark: str, text: str) -> Iterator[tuple[str, str]]:
    parts = re.split(rf"(?m)^{mark} (.*)\n", text)
    return zip(parts[1::2], parts[2::2], strict=True)


def _apply(step: str, text: str, before: dict[str, str], after: dict[str, str]) -> None:
    match step.split():
        case ["given", path]:
            before[path] = after[path] = text
        case ["write", path]:
            after[path] = text
        case ["append", path]:
            after[path] += text
        case ["delete", path]:
            del after[path]
        case ["move", path, target]:
            after[target] = after.pop(path)
        case ["rename", path, old, new]:
            assert old in after[path], step
            after[path] = after[path].replace(old, new)
        case ["edit", path]:
            for hunk in text.rstrip("\n").split("\n@@\n"):
                lines = hunk.split("\n")
                old, new = ("\n".join(x[1:] for x in lines if x[:1] != other) for other in "+-")
                assert old and old in after[path], f"{step}: {old!r}"
                after[path] = after[path].replace(old, new, 1)
        case _:
            raise ValueError(step)
