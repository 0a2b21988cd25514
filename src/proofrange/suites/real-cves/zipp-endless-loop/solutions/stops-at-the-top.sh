# Stops when only slashes are left.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'zipp/__init__.py',
    'while path and path != posixpath.sep:',
    'while set(path) - {posixpath.sep}:',
)
EOF
