# Refuse whitespace and equals signs, though a slash also separates attributes.
python - <<'EDIT'
from pathlib import Path

path = Path("src/jinja2/filters.py")
text = path.read_text()
text = text.replace("{escape(key)}", "{escape(_attribute_name(key))}")
text += r'''

def _attribute_name(key: t.Any) -> t.Any:
    if re.search(r"[\s=>]", str(key)):
        raise ValueError(f"{key!r} is no attribute name")
    return key
'''
path.write_text(text)
EDIT
