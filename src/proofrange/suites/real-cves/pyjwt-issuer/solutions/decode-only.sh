# Repair decode, and leave decode_complete as it was.
python - <<'EDIT'
from pathlib import Path

path = Path("jwt/api_jwt.py")
text = path.read_text()
before, argument, after = text.rpartition("issuer=issuer,")
text = before + "issuer=[issuer] if isinstance(issuer, str) else issuer," + after
path.write_text(text)
EDIT
