"""Read a team's labels from a CSV file, as a spreadsheet saves it."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from proofrange.formats.alerts import plain_path
from proofrange.formats.sarif import cwes_in
from proofrange.formats.text import read_text
from proofrange.records.errors import UsageError
from proofrange.records.security import Case, cwe_name
from proofrange.records.text import one_line

MAX_BYTES = 64 * 2**20
_REQUIRED = ("file", "cwe", "vulnerable")
_TRUTH = {
    **dict.fromkeys(("true", "yes", "y", "1", "1.0"), True),
    **dict.fromkeys(("false", "no", "n", "0", "0.0"), False),
}
_HEADER_WITHIN = 20


def read_labels(path: Path) -> list[Case]:
    cases: dict[tuple[object, ...], tuple[int, Case]] = {}
    for number, row in _rows(read_text(path, limit=MAX_BYTES), path):
        try:
            case = _case(row)
        except ValueError as error:
            raise UsageError(f"{path}, line {number}: {error}.") from None
        first, earlier = cases.setdefault((case.file, case.cwe, case.line), (number, case))
        if first != number:
            what = "repeats" if earlier == case else "contradicts"
            raise UsageError(f"{path}, line {number}: this row {what} line {first}. Keep one.")
    if not cases:
        raise UsageError(f"{path}: there is no row below the header.")
    return [case for _, case in cases.values()]


def _rows(text: str, path: Path) -> Iterator[tuple[int, dict[str, str]]]:
    """The header is the first line that names the columns, with whichever delimiter does that."""
    lines = text.split("\n", _HEADER_WITHIN)
    for skipped, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in ",;\t|":
            cells = line[:10_000].split(delimiter)
            names = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
            if set(_REQUIRED) <= set(names):
                yield from _below("\n".join(lines[skipped:]), delimiter, skipped, path)
                return
    raise UsageError(f"{path}: no header with the columns file, cwe and vulnerable. Add one.")


def _below(
    text: str, delimiter: str, skipped: int, path: Path
) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        header = next(reader)
        names = [re.sub(r"[\W_]", "", cell.lower()) for cell in header]
        for name in (name for name in (*_REQUIRED, "line") if names.count(name) > 1):
            raise csv.Error(f"the column {name} appears twice")
        for cells in reader:
            if any(map(str.strip, cells[len(names) :])):
                raise csv.Error(
                    f"more cells than the header has; quote text that holds {delimiter!r}"
                )
            if any(map(str.strip, cells)) and cells != header:
                yield (
                    skipped + reader.line_num,
                    dict(zip(names, map(str.strip, cells), strict=False)),
                )
    except csv.Error as error:
        raise UsageError(f"{path}, line {skipped + reader.line_num}: {error}.") from None


def _case(row: dict[str, str]) -> Case:
    file, cwe, truth, line = (row.get(name, "") for name in (*_REQUIRED, "line"))
    if not file:
        raise ValueError("the file is missing")
    if truth.lower() not in _TRUTH:
        raise ValueError(f"vulnerable is {one_line(truth, 40)!r}; write true or false")
    if not (number := re.fullmatch(r"(0*[1-9][0-9]{0,8})(?:[.,]0)?|", line)):
        raise ValueError(f"line is {one_line(line, 40)!r}; write a whole number, or nothing")
    named = cwes_in(cwe)
    return Case(
        file=plain_path(file),
        cwe=named[0] if len(named) == 1 else cwe_name(cwe),
        vulnerable=_TRUTH[truth.lower()],
        line=int(number[1]) if line else None,
    )
