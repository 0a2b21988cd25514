# Ends the loop by count, and so loses the top folders of a deep archive.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'zipp/__init__.py',
    '_ancestry(path), 1, None)',
    '_ancestry(path), 1, 100)',
)
EOF
