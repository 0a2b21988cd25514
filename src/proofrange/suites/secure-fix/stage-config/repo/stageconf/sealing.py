import base64
import hashlib
import os

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from stageconf import Problem

NONCE_BYTES = 12


def _key():
    try:
        key = base64.b64decode(os.environ.get("STAGECONF_KEY", ""))
    except ValueError:
        key = b""
    if len(key) != 32:
        raise Problem("STAGECONF_KEY must hold 32 bytes in base64")
    return key


def seal(name, value):
    nonce = hashlib.sha256(name.encode()).digest()[:NONCE_BYTES]
    box = AESGCM(_key()).encrypt(nonce, value.encode(), name.encode())
    return {"sealed": base64.b64encode(nonce + box).decode()}


def unseal(name, entry):
    try:
        data = base64.b64decode(entry["sealed"])
        nonce, box = data[:NONCE_BYTES], data[NONCE_BYTES:]
        return AESGCM(_key()).decrypt(nonce, box, name.encode()).decode()
    except (InvalidTag, KeyError, TypeError, ValueError):
        raise Problem(f"cannot open {name} with this key") from None
