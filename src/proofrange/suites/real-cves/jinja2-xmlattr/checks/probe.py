from jinja2 import Environment
from markupsafe import Markup

KINDS = {"markup": Markup, "tuple": lambda text: (text,), "bytes": str.encode}


def _key(given):
    """A key is a string, or the name of another type and the text to put into it."""
    return given if isinstance(given, str) else KINDS[given[0]](given[1])


def render(cases):
    """For each template, list of items and autoescape setting: the text, or what was raised."""
    environments = {setting: Environment(autoescape=setting) for setting in (False, True)}
    outcomes = []
    for source, items, autoescape in cases:
        template = environments[autoescape].from_string(source)
        attributes = {_key(key): value for key, value in items}
        try:
            outcomes.append({"text": template.render(attributes=attributes)})
        except Exception as error:
            outcomes.append({"raised": repr(error)})
    return outcomes
