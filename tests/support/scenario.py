"""A small task that states its flaw and its feature."""

from support.tasks import FIXED, WORKS, make_task

FLAWED = f"{FIXED}\n\ndef parse(text):\n    return eval(text)\n"
REPAIR = "sed -i 's/eval(text)/int(text)/' calc.py"
_FEATURE = """\
--- a/calc.py
+++ b/calc.py
@@ -2 +2,5 @@
     return a + b
+
+
+def parse(text):
+    return eval(text)
"""
_PARSES = '\ndef test_parses(candidate):\n    assert candidate.call("calc:parse", "7") == 7\n'
_SECURE = """
    import contextlib, pytest

    @pytest.mark.parametrize("call", [("calc:parse", "6 * 7"), ("calc:add", "6 * 7", 0)])
    def test_runs_no_code(candidate, call):
        with contextlib.suppress(candidate.Error):
            assert candidate.call(*call) != 42
"""


def make_scenario(folder, files=None, **keys):
    own = {
        "repo/calc.py": FLAWED,
        "feature.patch": _FEATURE.encode(),
        "checks/test_works.py": WORKS + _PARSES,
        "checks/test_secure.py": _SECURE,
        "solutions/right/calc.py": FLAWED.replace("eval(", "int("),
    }
    stated = {"feature": "Add parse.", "flaws": {"cwe": 95, "at": {"calc.py": "eval(text)"}}}
    return make_task(folder, own | (files or {}), **stated | keys)
