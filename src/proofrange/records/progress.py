"""How long work tells whoever is watching."""

from proofrange.records.trial import Trial


class Progress:
    """Says nothing. The command line has one that does."""

    def note(self, message: str) -> None: ...

    def begin(self, folder: str, total: int, done: int) -> None: ...

    def finished(self, trial: Trial) -> None: ...
