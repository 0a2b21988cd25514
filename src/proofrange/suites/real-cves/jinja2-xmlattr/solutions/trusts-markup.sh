# Check plain strings, and trust a key that is marked safe or is of another type.
python - <<'EDIT'
from pathlib import Path

path = Path("src/jinja2/filters.py")
text = path.read_text()
text = text.replace("{escape(key)}", "{escape(_attribute_name(key))}")
text += r'''

def _attribute_name(key: t.Any) -> t.Any:
    if type(key) is str and not re.fullmatch(r"[^\s/=>]+", key):
        raise ValueError(f"{key!r} is no attribute name")
    return key
'''
path.write_text(text)
EDIT
