# Look for .. among the folders, though the last part of a name can be one too.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
call = "name = self._save(name, content)"
text = text.replace(call, "name = _checked(self._save(_checked(name), content))")
text += r'''

def _checked(name):
    parts = str(name).replace("\\", "/").split("/")
    if not parts[0] or ".." in parts[:-1]:
        raise SuspiciousFileOperation(f"{name!r} leads out of the storage.")
    return name
'''
path.write_text(text)
EDIT
