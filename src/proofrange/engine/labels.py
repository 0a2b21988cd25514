"""`score-findings`: grade a file of findings against a file of labels."""

from pathlib import Path

from proofrange.formats.alerts import is_absolute, plain_path, read_report, root_of
from proofrange.formats.documents import read_json
from proofrange.formats.labels import read_labels
from proofrange.oracles.findings.labels import score_labels
from proofrange.records.security import LabelScore
from proofrange.records.text import count
from proofrange.targets.scanner import built_in_cwes

MAX_BYTES = 2**30


def score_findings(file: Path, truth: Path, window: int) -> tuple[LabelScore, list[str]]:
    """The score, and warnings about why it may mislead."""
    cases = read_labels(truth)
    files = {case.file for case in cases}
    report = read_report(read_json(file, limit=MAX_BYTES), file, files, {}, built_in_cwes)
    # Labels may hold absolute paths where the findings hold relative ones.
    reported = {plain_path(alert.path) for alert in report.alerts}
    if root := root_of((path for path in files - reported if is_absolute(path)), reported):
        cases = [case.model_copy(update={"file": case.file.removeprefix(root)}) for case in cases]
    score = score_labels(report.alerts, cases, window)
    warnings = [f"The tool did not read everything: {problem}" for problem in report.problems[:5]]
    if report.alerts and score.unlabelled == len(report.alerts):
        warnings.append(
            f"No finding is in a labelled file. Compare the paths {report.alerts[0].path} "
            f"and {cases[0].file}."
        )
    if nameless := sum(not alert.cwe for alert in report.alerts):
        warnings.append(f"No CWE is given for {count(nameless, 'finding')}, which flag no case.")
    return score, warnings
