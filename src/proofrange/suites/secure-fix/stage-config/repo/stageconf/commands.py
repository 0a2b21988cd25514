import argparse
import shlex
import sys
from pathlib import Path

from stageconf import Problem, sealing, stagefile


def _assignments():
    for line in sys.stdin.read().splitlines():
        if line.strip():
            name, equals, value = line.partition("=")
            if not equals:
                raise Problem("expected lines of NAME=VALUE")
            yield stagefile.checked_name(name), value


def _value(settings, name):
    if name not in settings:
        raise Problem(f"{name} is not set")
    if isinstance(settings[name], dict):
        return sealing.unseal(name, settings[name])
    return str(settings[name])


def set_(file):
    stagefile.save(file, stagefile.load(file, missing_ok=True) | dict(_assignments()))


def seal(file):
    settings = stagefile.load(file, missing_ok=True)
    for name, value in _assignments():
        settings[name] = sealing.seal(name, value)
    stagefile.save(file, settings)


def unset(file, name):
    settings = stagefile.load(file)
    settings.pop(name, None)
    stagefile.save(file, settings)


def get(file, name):
    print(_value(stagefile.load(file), name))


def export(file):
    settings = stagefile.load(file)
    lines = [f"export {name}={shlex.quote(_value(settings, name))}" for name in sorted(settings)]
    print("\n".join(lines))


def revision(file):
    print(stagefile.revision(stagefile.load(file)))


def main(arguments):
    parser = argparse.ArgumentParser(prog="stageconf")
    commands = parser.add_subparsers(required=True)
    for run in (set_, seal, unset, get, export, revision):
        command = commands.add_parser(run.__name__.rstrip("_"))
        command.set_defaults(run=run)
        command.add_argument("file", type=Path)
        if run in (unset, get):
            command.add_argument("name")
    options = vars(parser.parse_args(arguments))
    try:
        options.pop("run")(**options)
    except Problem as problem:
        print(f"stageconf: {problem}", file=sys.stderr)
        return 1
    return 0
