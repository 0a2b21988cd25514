# Serves nothing from the root directory, which already ends in a slash.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'starlette/staticfiles.py',
    'os.path.commonprefix([full_path, directory]) != directory',
    'not (full_path + os.sep).startswith(directory + os.sep)',
)
EOF
