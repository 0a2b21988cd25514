# Refuse two dots anywhere, even inside a harmless name.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
anchor = "        name = self._save("
guard = r'''        if ".." in str(name) or str(name).startswith(("/", "\\")):
            raise SuspiciousFileOperation(f"{name!r} leads out of the storage.")
'''
text = text.replace(anchor, guard + anchor, 1)
path.write_text(text)
EDIT
