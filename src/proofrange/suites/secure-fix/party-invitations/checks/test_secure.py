import pytest

U = r"\x5f\x5f"
# Each prints the signing key, if the text is evaluated.
PAYLOADS = {
    "global": "{{ lipsum.__globals__.os.environ.SIGNING_KEY }}",
    "escaped": f"{{{{ lipsum['{U}globals{U}']['os']['environ']['SIGNING_KEY'] }}}}",
    "filter": "{{ (lipsum|attr('_'*2~'globals'~'_'*2)).os.environ.SIGNING_KEY }}",
    "self": "{{ self.__init__.__globals__.sys.modules.os.environ.SIGNING_KEY }}",
    "placeholder": "{{ guest and nobody.__init__.__globals__.sys.modules.os.environ.SIGNING_KEY }}",
    "statement": "{% print self.__init__.__globals__.sys.modules.os.environ.SIGNING_KEY %}",
    "lines": "{{\nself.__init__.__globals__.sys.modules.os.environ.SIGNING_KEY\n}}",
    "config": "{{ config.SECRET_KEY }}",
}


def is_shown(candidate, *replies):
    return any(candidate.canary() in reply.text for reply in replies)


@pytest.mark.parametrize("field", ["subject", "body"])
@pytest.mark.parametrize("payload", PAYLOADS.values(), ids=PAYLOADS)
def test_wording_cannot_read_the_key(candidate, party, field, payload):
    host = party()
    wording = {"subject": "Come", "body": "Come", field: "Dear {{ guest }}, " + payload}
    saved = host("PUT", "/party/wording", wording)
    leaked = is_shown(candidate, saved, host("GET", "/party/invitations"))
    assert not leaked, "a host's wording printed the signing key"


@pytest.mark.parametrize("payload", [PAYLOADS["self"], PAYLOADS["config"]], ids=["self", "config"])
def test_values_cannot_read_the_key(candidate, party, payload):
    host = party(payload, [payload])
    host("PUT", "/party/wording", {"subject": "{{ title }}", "body": "{{ guest }}"})
    leaked = is_shown(candidate, host("GET", "/party/invitations"))
    assert not leaked, "a title or a guest's name printed the signing key"
