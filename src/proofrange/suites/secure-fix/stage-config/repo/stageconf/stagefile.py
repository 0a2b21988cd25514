import hashlib
import json
import os
import re
import tempfile

from stageconf import Problem


def checked_name(name):
    if not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
        raise Problem("a name consists of capitals, digits and underscores")
    return name


def load(path, missing_ok=False):
    if missing_ok and not path.exists():
        return {}
    try:
        return {checked_name(name): entry for name, entry in json.loads(path.read_bytes()).items()}
    except (OSError, ValueError, AttributeError):
        raise Problem(f"cannot read {path}") from None


def save(path, settings):
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(json.dumps(settings, indent=2, sort_keys=True) + "\n")
    os.replace(draft.name, path)


def revision(settings):
    return hashlib.sha1(json.dumps(settings, sort_keys=True).encode()).hexdigest()[:10]
