# Odd paths lose their CORS headers.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'flask_cors/extension.py',
    '        normalized_path = ',
    """        if not request.path.isprintable():
            return resp
        normalized_path = """,
)
EOF
