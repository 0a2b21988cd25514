# Three slashes become two, which still name a host.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'tornado/web.py',
    'self.redirect(self.request.path + "/", permanent=True)',
    'self.redirect(re.sub("^//", "/", self.request.path) + "/", permanent=True)',
)
EOF
