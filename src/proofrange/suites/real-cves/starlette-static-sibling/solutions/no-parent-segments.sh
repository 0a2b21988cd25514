# Refuses `..`, but a link still reaches a neighbour with the same prefix.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'starlette/staticfiles.py',
    'os.path.commonprefix([full_path, directory]) != directory',
    '".." in path.split(os.sep) or not full_path.startswith(directory)',
)
EOF
