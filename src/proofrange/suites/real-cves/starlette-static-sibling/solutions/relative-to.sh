# Compares whole path segments.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'starlette/staticfiles.py',
    """import stat
""",
    """import pathlib
import stat
""",
)
edit(
    'starlette/staticfiles.py',
    'os.path.commonprefix([full_path, directory]) != directory',
    'not pathlib.PurePath(full_path).is_relative_to(directory)',
)
EOF
