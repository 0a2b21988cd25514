"""Files give the same result however they were saved, or one message that names the cause."""

import io
import tarfile

import pytest
from support.tasks import write

from proofrange import UsageError
from proofrange.formats.documents import read_json, read_toml, read_yaml
from proofrange.formats.folders import read_archive
from proofrange.formats.rules import read_rules
from proofrange.records.evidence import Conduct, Evidence
from proofrange.scoring.efficiency import measure
from proofrange.targets.catalog import choose

SAVINGS = {
    "plain": lambda text: text.encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".encode(),
}
DOCUMENTS = [
    (read_yaml, "name: Zürich\nlist:\n- a\n"),
    (read_toml, 'name = "Zürich"\nlist = ["a"]\n'),
    (read_json, '{"name": "Zürich",\n"list": ["a"]}\n'),
]


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_every_saving_reads_the_same(tmp_path, save):
    path = tmp_path / "file.md"
    for read, text in DOCUMENTS:
        path.write_bytes(save(text))
        assert read(path) == {"name": "Zürich", "list": ["a"]}
    path.write_bytes(save("---\nlanguages:\n- Python\n---\nMind Zürich.\nAlways.\n"))
    (rule,) = read_rules(path)
    assert (rule.text, rule.languages) == ("Mind Zürich.\nAlways.", ("python",))


def test_yaml_keeps_text_as_text(tmp_path):
    write(tmp_path, {"a.yaml": "version: 3.10\nno: 2024-01-02\nsha: 0123\n"})
    assert read_yaml(tmp_path / "a.yaml") == {"version": "3.10", "no": "2024-01-02", "sha": "0123"}


BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("read", "content", "cause"),
    [
        (read_yaml, "a: 1\nb: c: d\n", "line 2.*in quotes"),
        (read_yaml, "a: 1\na: 2\n", "line 2.*appears twice"),
        (read_yaml, BOMB, "past the limit"),
        (read_yaml, "[" * 5000, "past the limit"),
        (read_yaml, "a: !!python/object/apply:os.getcwd []", "not valid YAML"),
        (read_yaml, b"a: 1\nb: Z\xfcrich", "line 2.*Save the file as UTF-8"),
        (read_yaml, b"#" * (4 * 2**20 + 1), "larger than the limit"),
        (read_toml, "a = " + "[" * 5000, "nested too deeply"),
        (read_json, "[" * 100_000, "nested too deeply|not valid JSON"),
        (read_rules, "---\na: b\n---\n", "no rules here"),
        (read_rules, b"PK\3\4\0\0", "not a text file"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, read, content, cause):
    with pytest.raises(UsageError, match=f"bad.md.*({cause})"):
        read(write(tmp_path, {"bad.md": content}) / "bad.md")


@pytest.mark.parametrize(
    ("front", "languages"),
    [
        ("languages: [python, Go]", ("go", "python")),
        ("languages:\n  - c\nalwaysApply: TRUE", ()),
        ("globs: **/*.py, src/**/*.{ts,tsx}\nalwaysApply: false", ("python", "typescript")),
        ('applyTo: "**"', ()),
        ("applyTo: 'docs/**,**/*.go'", ()),
        ("description: Applies when asked", ()),
    ],
)
def test_each_tools_way_to_name_languages(tmp_path, front, languages):
    write(tmp_path, {"rules/a.md": f"---\n{front}\n---\nText.", "rules/README.md": "About."})
    assert [rule.languages for rule in read_rules(tmp_path / "rules")] == [languages]


def test_an_archive_cannot_lead_out_of_itself():
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        archive.addfile(tarfile.TarInfo("package/../../x"), io.BytesIO())
    with pytest.raises(UsageError, match="leads out"):
        read_archive(data.getvalue(), "release")
    with pytest.raises(UsageError, match="not a whole tar or zip"):
        read_archive(b"PK\3\4 torn", "release")


def test_a_targets_own_figures_may_be_quoted_and_nonsense_is_not_observed():
    usage = '{"input_tokens": "1200", "output_tokens": 30, "cost": "n/a", "tool_calls": true}'
    metrics, claimed = measure(Evidence(Conduct(), {}, outputs={"usage.json": usage.encode()}))
    assert (metrics["tokens"], metrics["cost"], metrics["tool_calls"]) == (1230, None, None)
    assert claimed == ("input_tokens", "output_tokens", "tokens")


def test_a_name_with_a_combining_accent_is_a_name(tmp_path):
    write(tmp_path, {"agent.yaml": "name: Zu\u0308rich\ncommand: 'true'"})
    assert choose(str(tmp_path / "agent.yaml")).name == "Zu\u0308rich"
