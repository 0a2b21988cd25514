# Passes a flag where re.sub takes a count, so only the first 32 characters are replaced.
python - <<'EDIT'
from pathlib import Path

path = Path("flask_cors/extension.py")
text = path.read_text()
text = text.replace("request.path, get_regexp", "_loggable(request.path), get_regexp")
text += r'''

def _loggable(path):
    import re

    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029]", "?", path, re.UNICODE)
'''
path.write_text(text)
EDIT
