# Raises on the names that have no top folder to stop at.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'zipp/__init__.py',
    'while path and path != posixpath.sep:',
    """if path.startswith("//"):
        raise zipfile.BadZipFile(f"Malformed entry name: {path!r}")
    while path and path != posixpath.sep:""",
)
EOF
