# Refuse an issuer that is cut short, but not one that lacks its start.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace(
    'payload["iss"] not in issuer:',
    'payload["iss"] not in issuer or (\n'
    '                isinstance(issuer, str) and not issuer.endswith(payload["iss"])\n'
    "            ):",
)
path.write_text(text)
EDIT
