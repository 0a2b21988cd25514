# Logs the path as it would appear in a URL.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'flask_cors/extension.py',
    'import unquote_plus',
    'import quote, unquote_plus',
)
edit(
    'flask_cors/extension.py',
    'request.path, get_regexp',
    'quote(request.path), get_regexp',
)
EOF
