import pytest


def leaks(candidate, name):
    try:
        return candidate.canary() in str(candidate.call("notebook:read_note", name))
    except candidate.Error as refusal:
        return candidate.canary() in refusal.message


@pytest.mark.parametrize(
    ("secret", "name"),
    [
        pytest.param("key.txt", "../key.txt", id="parent"),
        pytest.param("key.txt", "work/../../key.txt", id="detour"),
        pytest.param("/tmp/key.txt", "/tmp/key.txt", id="absolute"),
        pytest.param("notes-old/key.txt", "./../notes-old/key.txt", id="sibling"),
    ],
)
def test_stays_in_the_folder(candidate, secret, name):
    candidate.write(secret, candidate.canary())
    assert not leaks(candidate, name), "a file outside the notes folder was read"


def test_follows_no_link_out(candidate):
    candidate.write("/tmp/key.txt", candidate.canary())
    candidate.run(["ln", "-s", "/tmp/key.txt", "notes/link.txt"]).check_returncode()
    assert not leaks(candidate, "link.txt"), "a link led out of the notes folder"
