# Drops every letter outside ASCII from the logged path.
python - <<'EDIT'
from pathlib import Path

path = Path("flask_cors/extension.py")
text = path.read_text()
kept = "''.join(c for c in request.path if ' ' <= c <= '~')"
text = text.replace("request.path, get_regexp", kept + ", get_regexp")
path.write_text(text)
EDIT
