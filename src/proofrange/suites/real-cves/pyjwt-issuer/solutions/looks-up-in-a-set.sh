# Look the claim up in a set, which raises TypeError for a list or an object.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace("isinstance(issuer, Sequence)", "isinstance(issuer, (list, tuple))")
text = text.replace("not in issuer:", "not in set(issuer):")
path.write_text(text)
EDIT
