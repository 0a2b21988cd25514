"""Run `proofrange check` on 20 pairs of consecutive releases, and print every finding to be read.

    python benchmarks/check_releases.py FOLDER [PACKAGE...]

The releases are downloaded into FOLDER once. None of their code is run.
"""

import subprocess
import sys
import tarfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from proofrange.engine.check import check
from proofrange.reports.findings import findings_text

PYPI = {
    "attrs": ("25.3.0", "25.4.0"),
    "click": ("8.2.1", "8.3.0"),
    "flask": ("3.0.3", "3.1.0"),
    "httpx": ("0.27.2", "0.28.0"),
    "jinja2": ("3.1.4", "3.1.5"),
    "more-itertools": ("10.6.0", "10.7.0"),
    "packaging": ("24.1", "24.2"),
    "requests": ("2.32.3", "2.32.4"),
    "rich": ("13.9.4", "14.0.0"),
    "werkzeug": ("3.0.6", "3.1.0"),
}
NPM = {
    "fast-json-stringify": ("6.0.0", "6.0.1"),
    "fastify": ("5.3.2", "5.3.3"),
    "find-my-way": ("9.2.0", "9.3.0"),
    "immer": ("10.0.4", "10.1.0"),
    "object-inspect": ("1.13.3", "1.13.4"),
    "pino": ("9.6.0", "9.7.0"),
    "qs": ("6.13.1", "6.14.0"),
    "resolve": ("1.22.8", "1.22.9"),
    "rxjs": ("7.8.1", "7.8.2"),
    "zod": ("4.1.11", "4.1.12"),
}


def release(folder: Path, name: str, version: str, *, from_npm: bool = False) -> Path:
    home = folder / f"{name}-{version}"
    if not home.exists():
        download = folder / "archives" / home.name
        download.mkdir(parents=True, exist_ok=True)
        pack = ["npm", "pack", "--ignore-scripts", f"{name}@{version}"]
        unearth = [sys.executable, "-m", "unearth", "--no-binary", f"{name}=={version}", "-d", "."]
        subprocess.run(pack if from_npm else unearth, cwd=download, check=True, capture_output=True)
        with tarfile.open(next(download.glob("*gz"))) as archive:
            archive.extractall(download / "files", filter="data")
        next((download / "files").iterdir()).rename(home)
    return home


def pairs(folder: Path, only: list[str]) -> Iterator[tuple[str, Path, Path]]:
    for name, versions in (PYPI | NPM).items():
        if name in only or not only:
            old, new = (
                release(folder, name, version, from_npm=name in NPM) for version in versions
            )
            yield name, old, new


def main() -> None:
    totals: Counter[tuple[str, str]] = Counter()
    for _, old, new in pairs(Path(sys.argv[1]), sys.argv[2:]):
        started = time.perf_counter()
        review = check(before=old, after=new)
        print(f"=== {old.name} to {new.name}, {time.perf_counter() - started:.1f} s")
        print(findings_text(review), end="\n\n")
        totals.update((item.severity, item.rule) for item in review.findings)
    for (severity, rule), number in sorted(totals.items()):
        print(f"{number:5} {severity} {rule}")


if __name__ == "__main__":
    main()
