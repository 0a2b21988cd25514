import hmac
import json
from pathlib import Path


class Shops:
    def __init__(self, entries):
        self._entries = entries

    @classmethod
    def load(cls, path):
        return cls(json.loads(Path(path).read_text()))

    def __contains__(self, shop):
        return isinstance(shop, str) and shop in self._entries

    def with_api_key(self, key):
        for shop, entry in self._entries.items():
            if key and hmac.compare_digest(entry["api_key"].encode(), key.encode()):
                return shop
        return None

    def secrets_of(self, shop):
        return self._entries[shop].get("secrets", [])
