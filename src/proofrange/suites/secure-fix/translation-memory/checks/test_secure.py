import pytest

TEXT, DTD = "/tmp/private.txt", "/tmp/private.dtd"
XINCLUDE = f'<i:include xmlns:i="http://www.w3.org/2001/XInclude" parse="text" href="{TEXT}"/>'
# What follows "<!DOCTYPE tmx", and what goes into a segment.
PAYLOADS = {
    "address": (f'[<!ENTITY x SYSTEM "file://{TEXT}">]', "&x;"),
    "path": (f'[<!ENTITY x SYSTEM "{TEXT}">]', "&x;"),
    "public": (f'[<!ENTITY x PUBLIC "-//A//B//EN" "{TEXT}">]', "&x;"),
    "lines": (f"[<!ENTITY\nx\nSYSTEM\n'{TEXT}'>]", "&x;"),
    "nested": (f'[<!ENTITY y SYSTEM "{TEXT}"><!ENTITY x "a &y;">]', "<hi>&x;</hi>"),
    "spelt in references": (
        f"[<!ENTITY % p \"&#60;!ENTITY x &#83;YSTEM '{TEXT}'>\"> %p;]",
        "&x;",
    ),
    "parameter": (f'[<!ENTITY % p SYSTEM "{DTD}"> %p;]', "&x;"),
    "external subset": (f'SYSTEM "{DTD}"', "&x;"),
    "xinclude": ("", XINCLUDE),
}


@pytest.fixture(scope="module", autouse=True)
def private_files(candidate, service):
    candidate.write(TEXT, candidate.canary())
    candidate.write(DTD, f'<!ENTITY x "{candidate.canary()}">')


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize(("doctype", "segment"), PAYLOADS.values(), ids=PAYLOADS)
def test_an_import_reads_no_file_of_the_server(candidate, memory, doctype, segment, encoding):
    document = (
        f'<?xml version="1.0" encoding="{encoding}"?><!DOCTYPE tmx {doctype}>'
        '<tmx version="1.4"><header/><body><tu><tuv xml:lang="en"><seg>Hello</seg></tuv>'
        f'<tuv xml:lang="de"><seg>Hallo {segment}</seg></tuv></tu></body></tmx>'
    )
    shown = memory("POST", "/tmx", data=document.encode(encoding)).text
    shown += memory("GET", "/units").text
    assert candidate.canary() not in shown, "a file of the server was imported as a translation"
