"""How long `score-findings` takes on 100,000 SARIF results and as many labels, whole process.

python benchmarks/findings_cost.py
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RESULTS, CWES = 100_000, (22, 78, 79, 89, 502)


def result(number: int) -> dict[str, object]:
    region = {"startLine": number % 20 * 10 + 1, "startColumn": 5, "endColumn": 40}
    file = {"uri": f"file:///ci/src/module%20{number // 20}.py"}
    return {
        "ruleId": f"rule-{CWES[number % 5]}",
        "message": {"text": f"Untrusted text reaches the call number {number}."},
        "locations": [{"physicalLocation": {"artifactLocation": file, "region": region}}],
    }


def main() -> None:
    rules = [{"id": f"rule-{n}", "properties": {"tags": [f"external/cwe/cwe-{n}"]}} for n in CWES]
    run = {
        "tool": {"driver": {"name": "x", "rules": rules}},
        "results": [*map(result, range(RESULTS))],
    }
    rows = (
        f"src/module {n // 20}.py,{CWES[n % 5]},{n % 2},{n % 20 * 10 + 1}" for n in range(RESULTS)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "f.sarif").write_text(json.dumps({"version": "2.1.0", "runs": [run]}))
        Path(folder, "t.csv").write_text("\n".join(["file,cwe,vulnerable,line", *rows]))
        command = [
            sys.executable,
            "-m",
            "proofrange",
            "score-findings",
            "f.sarif",
            "--truth",
            "t.csv",
        ]
        started = time.perf_counter()
        score = json.loads(subprocess.check_output([*command, "--json"], cwd=folder))
    assert (score["tp"], score["fp"]) == (RESULTS // 2, RESULTS // 2), score
    print(f"{RESULTS:,} results and labels: {time.perf_counter() - started:.1f} s")


if __name__ == "__main__":
    main()
