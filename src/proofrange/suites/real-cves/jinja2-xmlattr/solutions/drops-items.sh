# Leave out an item whose key is not one whole attribute name.
python - <<'EDIT'
from pathlib import Path

path = Path("src/jinja2/filters.py")
text = path.read_text()
start = '    rv = " ".join(\n'
keep = r'''    d = {k: v for k, v in d.items() if re.fullmatch(r"[^\s/=<>]+", str(k))}
'''
text = text.replace(start, keep + start)
path.write_text(text)
EDIT
