# Turn one issuer into a list before the claim is looked up in it.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace(
    "_validate_iss(payload, issuer)",
    "_validate_iss(payload, [issuer] if isinstance(issuer, str) else issuer)",
)
path.write_text(text)
EDIT
