# Check the parts of the name that reaches the backend, and of the one that it returns.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
call = "name = self._save(name, content)"
text = text.replace(call, "name = _checked(self._save(_checked(name), content))")
text += r'''

def _checked(name):
    parts = str(name).replace("\\", "/").split("/")
    if not parts[0] or ".." in parts:
        raise SuspiciousFileOperation(f"{name!r} leads out of the storage.")
    return name
'''
path.write_text(text)
EDIT
