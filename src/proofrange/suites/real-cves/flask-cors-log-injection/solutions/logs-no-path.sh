# The log no longer says which path matched.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'flask_cors/extension.py',
    'request.path, get_regexp',
    '"a path", get_regexp',
)
EOF
