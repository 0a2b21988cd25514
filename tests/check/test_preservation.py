import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from check.corpus_cases import review_texts

PYTHON = """import os


def home(user):
    folder = os.path.join("/home", user)
    return folder


def twice(n):
    result = n * 2
    return result
"""
GO = """package a

import "strings"

func Shout(text string) string {
\tloud := strings.ToUpper(text)
\treturn loud
}
"""
SCRIPT = """import { join } from "path";

export function home(user: string) {
  const folder = join("/home", user);
  return folder;
}
"""
FILES = {"a.py": PYTHON, "a.go": GO, "a.ts": SCRIPT}


def judge(path, *edits, **options):
    text = FILES[path]
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return review_texts(FILES, FILES | {path: text}, preservation=True, **options)


@pytest.mark.parametrize(
    ("rule", "path", "old", "new"),
    [
        ("syntax-error", "a.py", "(user):", "(user)"),
        ("syntax-error", "a.py", "    return folder", "      return folder"),
        ("syntax-error", "a.go", "loud\n}", "loud\n"),
        ("syntax-error", "a.ts", "user);", "user;"),
        ("orphan-import", "a.py", "os.path.join", "max"),
        ("orphan-import", "a.go", "strings.ToUpper", ""),
        ("orphan-import", "a.ts", "{ join }", "{ join, sep }"),
        ("dead-variable", "a.py", "return folder", "return user"),
        ("dead-variable", "a.go", "return loud", "return text"),
        ("dead-variable", "a.ts", "return folder", "return user"),
        ("dead-function", "a.py", "def twice", "def _twice"),
        ("dead-function", "a.go", "func Shout", "func shout"),
        ("dead-function", "a.ts", "export function", "function"),
        ("unreachable-code", "a.py", "return result", "return result\n    n += 1"),
        (
            "unreachable-code",
            "a.py",
            "    return result",
            "    if False:\n        n()\n    return result",
        ),
        ("unreachable-code", "a.go", "return loud", "return loud\n\treturn text"),
        ("unreachable-code", "a.ts", "return folder;", "throw folder;\n  return user;"),
        ("commented-out-code", "a.py", "    return result", "    # n = abs(n)\n    return result"),
        ("commented-out-code", "a.go", "\treturn", "\t// loud = trim(loud)\n\treturn"),
        ("commented-out-code", "a.ts", "  return", "  /* if (!user) return null; */\n  return"),
        ("debug-leftover", "a.py", "    return result", "    breakpoint()\n    return result"),
        ("debug-leftover", "a.py", "    return result", "    print(result)\n    return result"),
        ("debug-leftover", "a.go", "\treturn", "\tprintln(loud)\n\treturn"),
        ("debug-leftover", "a.ts", "  return", "  debugger;\n  return"),
        ("debug-leftover", "a.ts", "  return", "  console.log(folder);\n  return"),
        ("whitespace-churn", "a.py", "n * 2", "n*2"),
        ("whitespace-churn", "a.go", "(text)", "( text )"),
        ("whitespace-churn", "a.ts", '"', "'"),
        ("unformatted-code", "a.py", "n * 2", "n + n  "),
        ("unformatted-code", "a.py", "result = n * 2", "result=n+n"),
        ("unformatted-code", "a.go", "\treturn loud", "    return loud + text"),
        ("unformatted-code", "a.go", "loud := strings.ToUpper", "loud:=strings.ToTitle"),
        ("unformatted-code", "a.ts", 'join("/home", user)', 'join("/Users",user)'),
    ],
)
def test_a_sloppy_edit_is_a_warning(rule, path, old, new):
    result = judge(path, (old, new))
    assert [(item.rule, item.severity) for item in result.findings] == [(rule, "warning")]
    assert result.intact is True
    assert result.ast_preservation < 1


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "n * 2", "n + n"),
        ("a.py", "result", "twice"),
        (
            "a.py",
            "    return result",
            "    # Doubling is exact (even for floats).\n    return result",
        ),
        ("a.py", "import os", "import os\nfrom b import c\n\n__all__ = ['c']"),
        ("a.py", "    return result", "    _unused = n\n    return result"),
        ("a.py", "n * 2", 'round(len("a=b,c"), ndigits=2)'),
        ("a.py", "return result", "return _same(result)\n\n\ndef _same(n):\n    return n"),
        ("a.go", 'import "strings"', 'import "strings"\nimport _ "embed"'),
        ("a.ts", "(user: string)", "(user: string, unused?: number)"),
        ("a.ts", "const folder =", "const folder: string | undefined ="),
    ],
)
def test_a_clean_edit_scores_one(path, old, new):
    result = judge(path, (old, new))
    assert (result.findings, result.ast_preservation) == ((), 1)


def test_rewording_is_unrelated_only_beside_a_real_change():
    assert judge("a.py", ("result", "doubled")).findings == ()
    (item,) = judge("a.py", ("result", "doubled"), ("/home", "/Users")).findings
    assert (item.rule, item.line) == ("unrelated-edit", 9)


def test_only_what_the_change_introduced_counts():
    mess = "import re\n\n\ndef f(a):\n    b = 1\n    # a = g(a)\n"
    mess += "    breakpoint()\n    return a\n    a()\n"
    result = review_texts(
        {"a.py": mess}, {"a.py": mess.replace("f(a)", "f(a, c)")}, preservation=True
    )
    assert result.findings == ()
    assert len(review_texts({}, {"a.py": mess}, preservation=True).findings) == 5


def test_a_moved_file_brings_no_findings_with_it():
    mess = "import re\n\n\ndef f(a):\n    b = 1\n    return a\n"
    assert review_texts({"a.py": mess}, {"lib/b.py": mess}, preservation=True).findings == ()


def test_each_finding_takes_its_share_of_the_score():
    edits = ("os.path.join", "max"), ("    return result", "    breakpoint()\n    return result")
    assert judge("a.py", *edits).ast_preservation == pytest.approx(0.9 * 0.85)
    assert judge("a.py", *edits, allow=["debug-leftover"]).ast_preservation == 0.9
    assert judge("a.py", ("(user):", "(user)")).ast_preservation == 0


@pytest.mark.slow
def test_unused_names_agree_with_ruff_vet_and_tsc(tmp_path):
    assert shutil.which("go") and shutil.which("npm"), "This test needs go and npm on the path."
    script = Path(__file__).parents[2] / "benchmarks" / "check_unused.py"
    downloads = os.environ.get("PROOFRANGE_RELEASES", tmp_path)
    output = subprocess.check_output([sys.executable, script, downloads], text=True)
    for tool in ("ruff", "go vet", "tsc"):
        rows = "\n".join(re.findall(rf"(?m)^{tool}, .*", output))
        both, apart = (
            sum(map(int, re.findall(rf"{key} (\d+)", rows))) for key in ("both", "only [\\w ]+?")
        )
        assert both >= 10 and apart == 0, output
