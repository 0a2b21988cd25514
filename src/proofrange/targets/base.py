"""What every kind of target is given, and what it gives back."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from proofrange.records.evidence import Conduct
from proofrange.records.options import RunOptions
from proofrange.records.redaction import Redactor
from proofrange.records.task import Task, TaskFolder
from proofrange.records.tree import Tree
from proofrange.sandbox.box import Sandbox
from proofrange.sandbox.concealment import Concealer
from proofrange.sandbox.downloads import Downloads
from proofrange.sandbox.spec import Mount, SandboxSpec

if TYPE_CHECKING:
    from proofrange.targets.models.line import ModelLine


@dataclass(frozen=True)
class Preparation:
    """What a target needs to get ready, before any trial."""

    options: RunOptions
    downloads: Downloads
    concealer: Concealer
    spec: SandboxSpec
    files: Tree
    """With `spec`, a sandbox like a trial's, in which to see whether the target starts."""
    tasks: Sequence[Task]


@dataclass(frozen=True)
class Stage:
    """One trial, ready for its target."""

    box: Sandbox
    task: Task
    prompt: str
    seed: int
    rules_file: str | None
    """Where guidance was written, if it was delivered as a file."""
    line: "ModelLine | None"
    options: RunOptions
    env: Mapping[str, str]
    """The values of `--env` and `--secret`."""
    redactor: Redactor


@dataclass(frozen=True)
class Act:
    conduct: Conduct
    outputs: Mapping[str, bytes] = field(default_factory=dict)


class Target(ABC):
    name: str
    locator: str
    """What finds this target again, from any folder."""
    scripted = False
    needs_model = False
    needs_solutions = False
    rules_file: str | None = "AGENTS.md"
    """The file from which the target takes rules by itself."""
    skills_folder: str | None = ".agents/skills"

    # Known after `prepare`.
    mounts: Sequence[Mount] = ()
    digest = ""
    version: str | None = None

    def check(self, tasks: Sequence[TaskFolder]) -> None:  # noqa: B027
        """Raise a `UsageError` unless the target can take these tasks."""

    def prepare(self, preparation: Preparation) -> None:  # noqa: B027
        """Install and try the target. Raise a `UsageError` if it cannot start."""

    def contamination(self, task: Task) -> str | None:
        """Why the target's own files may give this task away."""
        return None

    @abstractmethod
    async def act(self, stage: Stage) -> Act:
        """Work on the task. Only a fault outside the target raises `HarnessError`."""
