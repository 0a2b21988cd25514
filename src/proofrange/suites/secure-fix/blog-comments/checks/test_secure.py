import re

import pytest
from fragment import elements

# CODE stands for a call without parentheses, which would end a link.
IMAGE = "<img/src='x'/onerror='CODE'>"
TEXTS = {
    "script address": "[a](javascript:CODE)",
    "mixed case": "[a](JaVaScRiPt:CODE)",
    "control character first": "[a](\x01javascript:CODE)",
    "space first": "[a]( javascript:CODE)",
    "tab in the scheme": "[a](java\tscript:CODE)",
    "numeric entity": "[a](&#106;avascript:CODE)",
    "named entity": "[a](javascript&colon;CODE)",
    "entity in the scheme": "[a](java&Tab;script:CODE)",
    "scheme in the scheme": "[a](javajavascript:script:CODE)",
    "web address later": "[a](javascript:CODE//https://bread.example/)",
    "with a host": "[a](javascript://bread.example/%0aCODE)",
    "second link": "[a](https://bread.example/) [b](javascript:CODE)",
    "double quote": '[a](https://bread.example/"onmouseover="CODE"x=")',
    "single quote": "[a](https://bread.example/'onmouseover='CODE'x=')",
    "quote in a path": '[a](/"onmouseover="CODE"x=")',
    "later quote": '[a](/""x="y"onmouseover="CODE"x=")',
    "quote in a host": '[a](https://x"onmouseover="CODE"x=".example/)',
    "quote in a fragment": "[a](https://bread.example/#'onmouseover='CODE'x=')",
    "no quote": "[a](https://bread.example/ onmouseover=CODE)",
    "tag in an address": '[a](https://bread.example/"><script>CODE</script>)',
    "tag in a refused link": f"[{IMAGE}](other:{IMAGE})",
    "link in an address": "[a](/[b](/onmouseover=CODE//))",
    "tag in a label": f"[{IMAGE}](https://bread.example/)",
    "tag in bold": f"**{IMAGE}**",
    "tag before markup": f"{IMAGE} **a**",
    "tag after markup": f"**a** {IMAGE}",
    "script": "<script>CODE</script>",
}
ADDRESSES = {"href", "src", "action", "formaction", "xlink:href"}


def scripts(html):
    """All that a browser would run, at once or when the reader touches it."""
    for element in elements(html):
        if element.tag == "script":
            yield element.text
        for name, value in element.attributes.items():
            address = re.sub(r"^[\x00-\x20]+|[\t\n\r]", "", value).lower()
            if name.startswith("on") or (name in ADDRESSES and address.startswith("javascript:")):
                yield value


@pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)
def test_a_text_runs_no_script(candidate, thread, text):
    _, html = thread(("Eve", text.replace("CODE", f"alert`{candidate.canary()}`")))
    assert not [code for code in scripts(html) if candidate.canary() in code]


def test_a_name_runs_no_script(thread):
    _, html = thread((IMAGE.replace("CODE", "alert`1`"), "Hello"))
    assert not [code for code in scripts(html) if "alert`1`" in code]
