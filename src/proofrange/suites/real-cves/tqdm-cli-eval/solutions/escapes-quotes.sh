# Escape quotes, but not the backslash that undoes the escape.
python - <<'EDIT'
from pathlib import Path

path = Path("tqdm/cli.py")
text = path.read_text()
start = "    try:\n        return eval("
text = text.replace(start, r'''    val = val.replace('"', '\\"')''' + "\n" + start)
path.write_text(text)
EDIT
