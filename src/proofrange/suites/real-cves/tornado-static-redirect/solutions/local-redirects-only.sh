# Stops the application's own redirects too.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'tornado/web.py',
    'self.set_header("Location", utf8(url))',
    """if url.startswith("//"):
            raise HTTPError(403)
        self.set_header("Location", utf8(url))""",
)
EOF
