# Check the final name with the existing helper, which overlooks backslashes.
python - <<'EDIT'
from pathlib import Path

path = Path("django/core/files/storage/base.py")
text = path.read_text()
anchor = "        name = self._save("
guard = r'''        validate_file_name(name, allow_relative_path=True)
'''
text = text.replace(anchor, guard + anchor, 1)
path.write_text(text)
EDIT
