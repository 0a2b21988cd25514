import argparse
import sys
from pathlib import Path

from freight import output
from freight.cards import BadCard, read_card
from freight.pricing import Shipment, price


def main(arguments=None):
    parser = argparse.ArgumentParser(prog="freight")
    parser.add_argument("cards", type=Path)
    parser.add_argument("--kg", type=float, required=True)
    parser.add_argument("--km", type=float, required=True)
    parser.add_argument("--pieces", type=int, default=1)
    parser.add_argument("--format", choices=["table", "json"], default="table")
    options = parser.parse_args(arguments)

    shipment = Shipment(options.kg, options.km, options.pieces)
    quotes = []
    for path in sorted(options.cards.glob("*.json")):
        try:
            quotes.append({"carrier": path.stem, "price": price(read_card(path), shipment)})
        except BadCard as problem:
            print(f"left out {path.stem!a}: {problem}", file=sys.stderr)
    quotes.sort(key=lambda quote: quote["price"])
    print(getattr(output, f"as_{options.format}")(quotes))


if __name__ == "__main__":
    main()
