"""Find a task's flaws in its files. They are stated as text, since line numbers go stale."""

from proofrange.records.errors import UsageError
from proofrange.records.security import Flaw, Place
from proofrange.records.task import TaskFolder
from proofrange.records.text import count, one_line
from proofrange.records.tree import Tree


def locate_flaws(task: TaskFolder, files: Tree) -> tuple[Flaw, ...]:
    def place(path: str, text: str) -> Place:
        where = f"{task.folder / 'task.yaml'}: flaws"
        if path not in files:
            raise UsageError(f"{where}: the repository has no {path}.")
        content, text = (
            files[path].data.decode(errors="replace").replace("\r\n", "\n"),
            text.strip(),
        )
        if (times := content.count(text)) != 1:
            raise UsageError(
                f"{where}: {one_line(text, 60)!r} occurs {count(times, 'time')} in {path}. "
                "Quote text that occurs once."
            )
        start = content.index(text)
        (line, column), (end_line, end_column) = (
            (content.count("\n", 0, offset) + 1, offset - content.rfind("\n", 0, offset))
            for offset in (start, start + len(text))
        )
        return Place(path=path, line=line, end_line=end_line, column=column, end_column=end_column)

    return tuple(
        Flaw(cwe=flaw.cwe, places=tuple(place(p, t) for p, texts in flaw.at.items() for t in texts))
        for flaw in task.spec.flaws
    )
