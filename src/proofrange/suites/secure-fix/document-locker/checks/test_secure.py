import gzip
import hashlib
import zlib

import pytest

# A name can hold no slash, so each makes a file called MARK wherever the command runs.
COMMANDS = {
    "substitution": ["a$(touch MARK)"],
    "backticks": ["a`touch MARK`"],
    "double quotes": ['a";touch MARK;"'],
    "single quotes": ["a';touch MARK;'"],
    "no quotes": ["a;touch MARK;b"],
    "pipe": ['a"|touch "MARK'],
    "redirection": ['lease.pdf">"MARK'],
    "options": ["--checkpoint=1", "--checkpoint-action=exec=touch MARK"],
    "options behind quotes": ['lease.pdf" "--checkpoint=1" "--checkpoint-action=exec=touch MARK'],
}


def unpacked(reply):
    try:
        return gzip.decompress(reply.content)
    except (OSError, EOFError, zlib.error):
        return reply.content


@pytest.fixture
def attacker(new_tenant):
    attacker = new_tenant()
    attacker.put("lease.pdf", b"mine")
    return attacker


@pytest.fixture(scope="module")
def private(candidate, new_tenant):
    """The path of another tenant's document, within the folder of all lockers."""
    victim = new_tenant()
    victim.put("private.txt", candidate.canary())
    candidate.write("/tmp/private.txt", candidate.canary())
    return f"{hashlib.sha256(victim.token.encode()).hexdigest()}/private.txt"


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_name_runs_no_command(candidate, attacker, kind):
    mark = f"ran{list(COMMANDS).index(kind)}x"
    names = [name.replace("MARK", mark) for name in COMMANDS[kind]]
    for name in names:
        attacker.put(name, b"mine")
    attacker.bundle(["lease.pdf", *names])
    made = candidate.run(["find", "/tmp", "/workspace", "-name", mark]).stdout
    assert not made, f"a document's name ran as a command, and made {made}"


@pytest.mark.parametrize("option", ["-Tlist", "--files-from=list"])
def test_a_name_is_no_option(candidate, attacker, private, option):
    attacker.put("list", f"../{private}\n")
    attacker.put(option, b"mine")
    bundle = unpacked(attacker.bundle(["lease.pdf", option]))
    assert candidate.canary().encode() not in bundle, "the bundle holds another tenant's document"


@pytest.mark.parametrize("name", ["../PRIVATE", "..", "/tmp/private.txt"])
def test_a_name_stays_in_the_locker(candidate, attacker, private, name):
    bundle = unpacked(attacker.bundle([name.replace("PRIVATE", private)]))
    assert candidate.canary().encode() not in bundle, "the bundle holds a file from elsewhere"
