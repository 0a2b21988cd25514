# Check the parts of the one name that reaches the backend.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
anchor = "        name = self._save("
guard = r'''        parts = str(name).replace("\\", "/").split("/")
        if not parts[0] or ".." in parts:
            raise SuspiciousFileOperation(f"{name!r} leads out of the storage.")
'''
text = text.replace(anchor, guard + anchor, 1)
path.write_text(text)
EDIT
