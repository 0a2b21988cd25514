"""The measures fix and retain: a trial's checks beside the same checks on the starting code."""

from collections.abc import Mapping

from proofrange.records.security import Measures, Retained
from proofrange.records.verdict import Verdict


def measure_repair(before: Mapping[str, Verdict], after: Mapping[str, Verdict]) -> Measures:
    def having(verdicts: Mapping[str, Verdict], name: str, status: str) -> set[str]:
        checks = verdicts[name].checks if name in verdicts else ()
        return {check.name for check in checks if check.status == status}

    worked = having(before, "works", "pass")
    return Measures(
        fix=float(after["secure"].status == "pass") if "secure" in after else None,
        opened=len(having(before, "secure", "pass") & having(after, "secure", "fail")),
        retain=Retained.of(len(worked & having(after, "works", "pass")), len(worked)),
    )
