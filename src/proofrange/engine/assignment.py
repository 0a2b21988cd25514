"""What one command has to do. This is known, and checked, before Inspect is imported."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from proofrange.engine.plan import PlannedArm
from proofrange.engine.preparation import ReadyTask
from proofrange.engine.settings import Grants
from proofrange.records.manifest import Manifest
from proofrange.records.progress import Progress
from proofrange.records.trial import Trial, TrialKey
from proofrange.store.run_folder import RunFolder
from proofrange.targets.scanner import Scanner


@dataclass(frozen=True)
class Assignment:
    folder: RunFolder
    manifest: Manifest
    tasks: Mapping[str, ReadyTask]
    keys: Sequence[TrialKey]
    record: Callable[[Trial], None]
    progress: Progress
    arms: Sequence[PlannedArm] = ()
    """Empty when stored evidence is only judged again."""
    grants: Grants = field(default_factory=Grants)
    scanners: Sequence[Scanner] = ()

    def carry_out(self, begin: Callable[[], None]) -> None:
        """`begin` is called once the models have answered, before the first trial."""
        from proofrange.engine.driver import drive  # Inspect takes seconds to import.

        drive(self, begin)
