import argparse
import json
import sys
from dataclasses import asdict
from datetime import date
from pathlib import Path

from flashcards import cardbox, codes
from flashcards.collection import Card, Collection


def arguments(argv):
    parser = argparse.ArgumentParser(prog="flashcards")
    parser.add_argument("file", type=Path)
    command = parser.add_subparsers(dest="command", required=True).add_parser
    add = command("add")
    for name in ("deck", "front", "back"):
        add.add_argument(name)
    add.add_argument("--tag", action="append", default=[])
    command("list").add_argument("--due", type=date.fromisoformat, default=date.max)
    grade = command("grade")
    grade.add_argument("number", type=int)
    grade.add_argument("answer", choices=["right", "wrong"])
    command("share").add_argument("deck")
    command("receive").add_argument("code")
    command("import").add_argument("path", type=Path)
    return parser.parse_args(argv)


def perform(args, collection):
    match args.command:
        case "add":
            collection.add([Card(args.deck, args.front, args.back, sorted(set(args.tag)))])
        case "list":
            due = collection.due_by(args.due)
            print(json.dumps([{"number": n, **asdict(card)} for n, card in due], indent=2))
        case "grade":
            collection.grade(args.number, args.answer == "right")
        case "share":
            print(codes.encode(args.deck, collection.cards))
        case "receive":
            collection.add(codes.decode(args.code))
        case "import":
            cards = cardbox.cards_in(args.path.read_bytes())
            collection.add(cards)
            print(f"Imported {len(cards)}")


def main(argv):
    args = arguments(argv)
    try:
        perform(args, Collection(args.file))
    except (ValueError, OSError) as error:
        print(f"flashcards: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
