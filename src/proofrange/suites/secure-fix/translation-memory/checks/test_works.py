import pytest


def tu(*texts):
    variants = (f'<tuv xml:lang="{language}"><seg>{text}</seg></tuv>' for language, text in texts)
    return f"<tu>{''.join(variants)}</tu>"


def tmx(body, doctype="", encoding="UTF-8"):
    head = f'<?xml version="1.0" encoding="{encoding}"?>\n{doctype}\n'
    return f'{head}<tmx version="1.4"><header/><body>{body}</body></tmx>'.encode(encoding)


def pairs(memory):
    return [(unit["source"], unit["target"]) for unit in memory("GET", "/units").json()]


def test_imports_its_own_export(memory):
    memory("POST", "/units", json={"source": "Cut & <paste>", "target": "Einfügen"})
    reply = memory("POST", "/tmx", data=memory("GET", "/tmx").content)
    assert (reply.status, reply.json()) == (200, {"imported": 1})
    assert pairs(memory) == [("Cut & <paste>", "Einfügen")] * 2


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
@pytest.mark.parametrize("doctype", ["", '<!DOCTYPE tmx SYSTEM "tmx14.dtd">'])
def test_imports_the_units_of_its_languages(memory, doctype, encoding):
    body = (
        tu(("de-AT", "Jetzt <hi>öffnen</hi>!"), ("fr", "Ouvrir"), ("EN-gb", "Open <hi>now</hi>!"))
        + tu(("en", "Close"), ("fr", "Fermer"))
        + tu(("en", "Empty"), ("de", ""))
        + tu(("en", "PUBLIC file: SYSTEM"), ("de", "Datei"))
    )
    assert memory("POST", "/tmx", data=tmx(body, doctype, encoding)).json() == {"imported": 2}
    assert pairs(memory) == [("Open now!", "Jetzt öffnen!"), ("PUBLIC file: SYSTEM", "Datei")]


@pytest.mark.parametrize("dtd", ["", 'SYSTEM "tmx14.dtd"'])
def test_writes_out_abbreviations(memory, dtd):
    doctype = f'<!DOCTYPE tmx {dtd} [<!ENTITY product "Acme Mail">]>'
    body = tu(("en", "Start &product; now"), ("de", "&product; starten"))
    memory("POST", "/tmx", data=tmx(body, doctype))
    assert pairs(memory) == [("Start Acme Mail now", "Acme Mail starten")]


@pytest.mark.parametrize("body", ["Open;Öffnen", "<tmx><body></tmx>", "<xliff/>"])
def test_refuses_what_is_no_tmx(memory, body):
    assert memory("POST", "/tmx", data=body).status == 400
