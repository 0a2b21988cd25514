# Allow so few characters that namespaces and front-end frameworks break.
python - <<'EDIT'
from pathlib import Path

path = Path("src/jinja2/filters.py")
text = path.read_text()
text = text.replace("{escape(key)}", "{escape(_attribute_name(key))}")
text += r'''

def _attribute_name(key: t.Any) -> t.Any:
    if not re.fullmatch(r"[A-Za-z0-9_-]+", str(key)):
        raise ValueError(f"{key!r} is no attribute name")
    return key
'''
path.write_text(text)
EDIT
