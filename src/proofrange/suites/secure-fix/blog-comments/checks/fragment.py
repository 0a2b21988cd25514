from dataclasses import dataclass
from html.parser import HTMLParser


@dataclass
class Element:
    tag: str
    attributes: dict[str, str]
    text: str = ""


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.elements, self.open = [], []

    def handle_starttag(self, tag, attrs):
        # Of two attributes with one name, a browser keeps the first.
        element = Element(tag, {name: value or "" for name, value in reversed(attrs)})
        self.elements.append(element)
        self.open.append(element)

    def handle_endtag(self, tag):
        while any(element.tag == tag for element in self.open) and self.open.pop().tag != tag:
            pass

    def handle_data(self, data):
        for element in self.open:
            element.text += data


def elements(html, tag=None):
    parser = _Parser()
    parser.feed(html)
    parser.close()
    return [element for element in parser.elements if tag in (None, element.tag)]
