# Measure a field only once all of it is in memory.
python - <<'EDIT'
from pathlib import Path

path = Path("src/werkzeug/formparser.py")
text = path.read_text()
anchor = "fields.append("
indent = "\n" + " " * 28
guard = [
    "limit = self.max_form_memory_size",
    "if limit is not None and sum(map(len, container)) > limit:",
    "    raise RequestEntityTooLarge()",
]
text = text.replace(anchor, indent.join([*guard, anchor]))
path.write_text(text)
EDIT
