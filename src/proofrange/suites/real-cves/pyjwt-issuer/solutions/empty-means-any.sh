# Compare whole issuers, but take an empty list of them for no check at all.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace("isinstance(issuer, Sequence)", "isinstance(issuer, (list, tuple))")
text = text.replace("if issuer is None:", "if not issuer:")
path.write_text(text)
EDIT
