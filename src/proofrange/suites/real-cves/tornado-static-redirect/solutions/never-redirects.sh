# Refuses every folder URL that lacks its final slash.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'tornado/web.py',
    'self.redirect(self.request.path + "/", permanent=True)',
    'raise HTTPError(403)',
)
EOF
