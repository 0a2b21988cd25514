import argparse
import sys
from pathlib import Path

from pagewright import Problem, themes
from pagewright.build import build


def parser():
    top = argparse.ArgumentParser(prog="pagewright")
    top.add_argument("site", type=Path)
    commands = top.add_subparsers(dest="command", required=True)
    commands.add_parser("themes")
    commands.add_parser("new").add_argument("name")
    commands.add_parser("build").add_argument("name")
    install = commands.add_parser("install")
    install.add_argument("name")
    install.add_argument("archive", type=Path)
    return top


def main(argv):
    args = parser().parse_args(argv)
    try:
        if args.command == "themes":
            for name in themes.names(args.site):
                print(name)
        elif args.command == "new":
            themes.start(args.site, args.name)
        elif args.command == "install":
            themes.install(args.site, args.name, args.archive)
        else:
            count = build(args.site, themes.folder_of(args.site, args.name))
            print(f"Pages written: {count}")
    except (Problem, OSError) as error:
        print(f"pagewright: {error}", file=sys.stderr)
        return 1
    return 0
