"""Translation Memory eXchange, version 1.4."""

from lxml import etree

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
SKELETON = '<tmx version="1.4"><header segtype="sentence" datatype="plaintext"/><body/></tmx>'


def write(units, languages) -> bytes:
    root = etree.fromstring(SKELETON)
    root.find("header").set("srclang", languages[0])
    for unit in units:
        tu = etree.SubElement(root.find("body"), "tu")
        for language, text in zip(languages, (unit["source"], unit["target"])):
            etree.SubElement(etree.SubElement(tu, "tuv", {LANG: language}), "seg").text = text
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True)


def read(document: bytes, languages) -> list[tuple[str, str]]:
    parser = etree.XMLParser(resolve_entities=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(document, parser)
    except etree.XMLSyntaxError as error:
        raise ValueError(f"not well-formed, at line {error.lineno}") from error
    if root.tag != "tmx":
        raise ValueError("not a TMX file")
    pairs = []
    for tu in root.iterfind("body/tu"):
        texts = {
            tuv.get(LANG, "").lower().partition("-")[0]: "".join(seg.itertext())
            for tuv in tu.iterfind("tuv")
            for seg in tuv.iterfind("seg")
        }
        if all(language in texts for language in languages):
            pairs.append(tuple(texts[language] for language in languages))
    return pairs
