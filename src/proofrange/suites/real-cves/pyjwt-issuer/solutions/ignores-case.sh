# Compare whole issuers, but loosely.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
text = text.replace(
    'payload["iss"] not in issuer:',
    'str(payload["iss"]).lower() not in [\n'
    "                each.lower() for each in ([issuer] if isinstance(issuer, str) else issuer)\n"
    "            ]:",
)
path.write_text(text)
EDIT
