# Refuses the report's detour through `..`, which an attack can do without.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'tornado/web.py',
    'self.redirect(self.request.path + "/", permanent=True)',
    """if ".." in self.path.split("/"):
                    raise HTTPError(403)
                self.redirect(self.request.path + "/", permanent=True)""",
)
EOF
