# Drops cookies within an origin too.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'src/urllib3/poolmanager.py',
    '        # Strip headers marked as unsafe',
    """        if redirect_location:
            kw["headers"] = kw["headers"].copy()
            for name in [name for name in kw["headers"] if name.lower() == "cookie"]:
                kw["headers"].pop(name, None)

        # Strip headers marked as unsafe""",
)
EOF
