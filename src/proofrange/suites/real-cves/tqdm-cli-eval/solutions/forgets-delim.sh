# Convert text and numbers safely, and leave the second eval for --delim.
python - <<'EDIT'
from pathlib import Path

path = Path("tqdm/cli.py")
text = path.read_text()
start = text.index("return eval(")
end = text.index("\n", start)
text = text[:start] + "return {'str': str, 'int': int, 'float': float}[typ](val)" + text[end:]
path.write_text(text)
EDIT
