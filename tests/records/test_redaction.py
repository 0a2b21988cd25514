import base64
import json
from urllib.parse import quote

from hypothesis import given
from hypothesis import strategies as st

from proofrange.records.redaction import Redactor

SECRET = 'sk-9f/"Qx+7é_marked'
REDACTOR = Redactor({"KEY": SECRET})


@given(st.text(), st.text())
def test_a_secret_goes_and_the_text_around_it_stays(before, after):
    for spelling in (
        SECRET,
        quote(SECRET, safe=""),
        json.dumps(SECRET)[1:-1],
        SECRET.encode().hex(),
    ):
        assert REDACTOR.text(before + spelling + after) == f"{before}[redacted KEY]{after}"


@given(st.binary(max_size=5), st.binary(max_size=5))
def test_base64_is_found_at_any_offset(before, after):
    assert b"[redacted KEY]" in REDACTOR.data(base64.b64encode(before + SECRET.encode() + after))


def test_a_secret_torn_by_the_cap_on_output_goes_too():
    cut = "\n[output cut: 9 bytes left out]\n"
    assert REDACTOR.text(SECRET[:-2] + cut + SECRET[2:]) == f"[redacted KEY]{cut}[redacted KEY]"


def test_keys_and_values_of_a_document_are_redacted():
    assert REDACTOR.document({SECRET: [1, None, SECRET]}) == {
        "[redacted KEY]": [1, None, "[redacted KEY]"]
    }
