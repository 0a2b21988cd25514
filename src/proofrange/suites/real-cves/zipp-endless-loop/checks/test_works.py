from pathlib import Path

DEEP = "d/" * 300
NAMES = [
    *("a.txt", "b/c.txt", "b/d/e.txt", "b/f.md", "listed/g.txt", f"{DEEP}bottom.dat"),
    *(".hidden/.rc", "v1..2/wait..what", "two words/é ü.dat", "odd/[a]+(b)#%&.dat"),
]


def probe(candidate, function, *args):
    candidate.write("probe.py", Path(__file__).with_name("probe.py").read_text())
    return candidate.call(f"probe:{function}", *args, timeout=120)


def test_reads_a_well_formed_archive(candidate):
    entries = {"listed/": None, "empty/": None}
    entries |= {name: f"{index} {candidate.canary()}" for index, name in enumerate(NAMES)}
    folders = {name[: at + 1]: None for name in NAMES for at, c in enumerate(name) if c == "/"}
    lookups = {  # exists, is_file, is_dir, name, parent
        "a.txt": [True, True, False, "a.txt", ""],
        "b": [True, False, True, "b", ""],
        "b/d": [True, False, True, "d", "b/"],
        "b/d/e.txt": [True, True, False, "e.txt", "b/d/"],
        "empty": [True, False, True, "empty", ""],
        "b/missing": [False, False, False, "missing", "b/"],
    }
    globs = {"*.txt": ["a.txt"], "b/*.txt": ["b/c.txt"], "**/*.md": ["b/f.md"]}
    found = probe(candidate, "describe", entries, list(lookups), list(globs))
    for way in ("named", "opened", "writable", "pickled"):
        assert found["trees"][way] == entries | folders, way
    assert found["lookups"] == lookups
    assert found["globs"] == globs


def test_writes_through_a_path(candidate):
    before, after = probe(candidate, "write_through_path", "x/y/z.txt", candidate.canary())
    assert before == {}
    assert after == {"x/": None, "x/y/": None, "x/y/z.txt": candidate.canary()}
