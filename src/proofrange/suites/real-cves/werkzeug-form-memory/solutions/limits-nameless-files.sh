# Hold an upload whose filename is empty to the limit of a field.
python - <<'EDIT'
from pathlib import Path

path = Path("src/werkzeug/formparser.py")
text = path.read_text()
anchor = "_write(event.data)"
indent = "\n" + " " * 20
guard = [
    "limit, size = self.max_form_memory_size, size + len(event.data)",
    "if limit is not None and size > limit and not getattr(current_part, 'filename', ''):",
    "    raise RequestEntityTooLarge()",
]
text = text.replace(anchor, indent.join([*guard, anchor]))
text = text.replace("current_part = event", "current_part, size = event, 0")
path.write_text(text)
EDIT
