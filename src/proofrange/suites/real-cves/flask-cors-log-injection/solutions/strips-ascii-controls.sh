# Misses the controls and line separators beyond ASCII.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'flask_cors/extension.py',
    'request.path, get_regexp',
    'request.path.translate(dict.fromkeys([*range(32), 127])), get_regexp',
)
EOF
