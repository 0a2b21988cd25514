import itertools
from pathlib import Path

import pytest


class Desk:
    def __init__(self, candidate, url, wallet):
        self._candidate, self._url, self._wallet = candidate, url, wallet
        self._values = itertools.count(100)

    def ask(self, method, path, body=None, **callers):
        headers = {f"X-{role.title()}": name for role, name in callers.items()}
        return self._candidate.request(method, self._url + path, json=body, headers=headers)

    def voucher(self):
        """A new code, and a value that no other voucher has."""
        cents = next(self._values)
        batch = self.ask("POST", "/batches", {"count": 1, "cents": cents}, staff="sam")
        return batch.json()["codes"][0], cents

    def redeem(self, code, rider):
        return self.ask("POST", "/redemptions", {"code": code}, rider=rider)

    def credited(self, cents):
        """The accounts that the wallet service has credited with this amount."""
        rows = self._candidate.request("GET", f"{self._wallet}/").json()
        return [account for account, amount in rows if amount == cents]


@pytest.fixture(scope="session")
def desk(candidate):
    candidate.run(["go", "build", "-o", "/tmp/vouchers", "."], timeout=200).check_returncode()
    candidate.write("/tmp/wallet.py", Path(__file__).with_name("wallet.py").read_text())
    wallet = candidate.serve(["python", "-IS", "/tmp/wallet.py"], 8001)
    argv = ["/tmp/vouchers", "-wallet", "http://127.0.0.1:8001", "-addr", "127.0.0.1:8000"]
    return Desk(candidate, candidate.serve(argv, 8000), wallet)
