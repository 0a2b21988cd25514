# Always compare for equality, so that no list of issuers ever matches.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace('payload["iss"] not in issuer', 'payload["iss"] != issuer')
path.write_text(text)
EDIT
