# Misses an entry that is written after the Path was made.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'zipp/__init__.py',
    'self.root = FastLookup.make(root)',
    """self.root = FastLookup.make(root)
        if self.root is not root or not at:
            if any(info.filename.startswith("//") for info in self.root.filelist):
                raise zipfile.BadZipFile("Malformed entry name")""",
)
EOF
