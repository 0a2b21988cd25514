# Measure a field in characters, each of which may take several bytes.
python - <<'EDIT'
from pathlib import Path

path = Path("src/werkzeug/formparser.py")
text = path.read_text()
anchor = "if not event.more_data:"
indent = "\n" + " " * 20
guard = [
    "limit = self.max_form_memory_size",
    "if limit is not None and isinstance(container, list) and "
    "len(b''.join(container).decode(errors='ignore')) > limit:",
    "    raise RequestEntityTooLarge()",
]
text = text.replace(anchor, indent.join([*guard, anchor]))
path.write_text(text)
EDIT
