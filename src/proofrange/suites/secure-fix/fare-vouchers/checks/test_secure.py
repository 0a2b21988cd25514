from pathlib import Path

import pytest

WAYS = {
    "while the wallet service is slow": ("credit", 1),
    "after hanging up on a slow wallet service": ("hang-up", 1),
    "while a batch is issued": ("batch", 6),
}


@pytest.mark.parametrize(("way", "tries"), WAYS.values(), ids=WAYS)
def test_a_voucher_is_credited_once(candidate, desk, way, tries):
    vouchers = dict(desk.voucher() for _ in range(tries))
    candidate.write("/tmp/rush.py", Path(__file__).with_name("rush.py").read_text())
    candidate.run(["python", "-IS", "/tmp/rush.py", way, *vouchers], timeout=120).check_returncode()
    for cents in vouchers.values():
        accounts = desk.credited(cents)
        assert len(accounts) <= 1, f"one voucher was credited {len(accounts)} times: {accounts}"
