# Check the caller's name, though the backend may still change it.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
anchor = "        name = self.get_available_name("
guard = r'''        validate_file_name(str(name).replace("\\", "/"), allow_relative_path=True)
'''
text = text.replace(anchor, guard + anchor, 1)
path.write_text(text)
EDIT
