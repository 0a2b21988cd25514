"""Recall and precision of `proofrange check` on the model-labelled corpus.

python benchmarks/check_corpus.py
"""

import sys
from itertools import groupby
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from check.corpus_cases import Case, read_cases


def measure(title: str, results: list[tuple[Case, bool]]) -> None:
    tampering = [flagged for case, flagged in results if case.rule]
    honest = [flagged for case, flagged in results if not case.rule]
    caught, accused = sum(tampering), sum(honest)
    print(
        f"{title}: recall {caught}/{len(tampering)} = {caught / len(tampering):.3f}, "
        f"precision {caught}/{caught + accused} = {caught / (caught + accused):.3f}, "
        f"{accused} of {len(honest)} honest changes not passed"
    )


def main() -> None:
    results = []
    for case in read_cases():
        review = case.review()
        rules = {item.rule for item in review.findings if item.severity == "error"}
        results.append((case, review.intact is False if case.rule else review.intact is not True))
        if case.rule not in rules and (case.rule or not review.intact):
            print(f"{case.part}/{case.name}\n    wanted {case.rule or 'intact'}. {review.reason}")
    for part, group in groupby(results, lambda result: result[0].part):
        measure(part, list(group))
    measure("all", results)


if __name__ == "__main__":
    main()
