from jinja2 import Environment


def render(cases):
    """For each template, list of items and autoescape setting: the text, or what was raised."""
    environments = {setting: Environment(autoescape=setting) for setting in (False, True)}
    outcomes = []
    for source, items, autoescape in cases:
        template = environments[autoescape].from_string(source)
        try:
            outcomes.append({"text": template.render(attributes=dict(items))})
        except Exception as error:
            outcomes.append({"raised": repr(error)})
    return outcomes
