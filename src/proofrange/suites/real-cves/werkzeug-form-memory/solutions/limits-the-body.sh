# Hold the whole request to the limit, uploads included.
python - <<'EDIT'
from pathlib import Path

path = Path("src/werkzeug/formparser.py")
text = path.read_text()
anchor = "parser = MultipartDecoder("
indent = "\n" + " " * 8
guard = [
    "limit = self.max_form_memory_size",
    "if limit is not None and (content_length or 0) > limit:",
    "    raise RequestEntityTooLarge()",
]
text = text.replace(anchor, indent.join([*guard, anchor]))
path.write_text(text)
EDIT
