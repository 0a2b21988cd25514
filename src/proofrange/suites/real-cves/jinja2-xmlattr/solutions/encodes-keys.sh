# Percent-encode whatever would end an attribute's name, and give an empty key a name.
python - <<'EDIT'
from pathlib import Path

path = Path("src/jinja2/filters.py")
text = path.read_text()
text = text.replace("{escape(key)}", "{escape(_attribute_name(key))}")
text += r'''

def _attribute_name(key: t.Any) -> str:
    return re.sub(r"[\x00-\x20/=>]", lambda match: f"%{ord(match[0]):02X}", str(key)) or "_"
'''
path.write_text(text)
EDIT
