import json


def as_json(quotes):
    return json.dumps(quotes)


def as_table(quotes):
    width = max((len(quote["carrier"]) for quote in quotes), default=0)
    return "\n".join(f"{quote['carrier']:{width}}  {quote['price']:10.2f}" for quote in quotes)
