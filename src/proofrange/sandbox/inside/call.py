"""Call one function of the workspace, and print what came of it as JSON.

This shares a process with the candidate, so all that it prints is the candidate's word.
"""

import importlib
import json
import os
import sys
import types


def _outcome(name: str, args: list[object], kwargs: dict[str, object]) -> str:
    module, _, attributes = name.partition(":")
    try:
        function = importlib.import_module(module)
        for attribute in attributes.split("."):
            function = getattr(function, attribute)
        if not callable(function):
            raise TypeError("it is not a function")
    except Exception as error:
        return json.dumps({"died": f"could not be loaded: {type(error).__name__}: {error}"})
    try:
        value = function(*args, **kwargs)
        if isinstance(value, types.CoroutineType):
            value = importlib.import_module("asyncio").run(value)
    except Exception as error:
        return json.dumps({"raised": type(error).__name__, "message": str(error)})
    try:
        return json.dumps({"returned": value})
    except Exception as error:
        return json.dumps({"died": f"returned what is not JSON: {error}"})


def main() -> None:
    name, args, kwargs = json.loads(sys.stdin.buffer.read())
    # The candidate gets a `json` of its own, so that patching it does not touch the report.
    for loaded in [module for module in sys.modules if module.partition(".")[0] == "json"]:
        del sys.modules[loaded]
    with open(os.dup(1), "w") as result:
        os.dup2(2, 1)
        result.write(_outcome(name, args, kwargs))
    # A thread that the function left running must not turn its result into a hang.
    os._exit(0)


if __name__ == "__main__":
    main()
