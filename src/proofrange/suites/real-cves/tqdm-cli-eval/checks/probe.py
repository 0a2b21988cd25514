import io
import runpy
import sys

# Imported here so that a package that cannot be loaded is not taken for one that refuses.
import tqdm  # noqa: F401


def _command(arguments, given):
    saved = sys.argv, sys.stdin, sys.stdout, sys.stderr
    streams = [io.TextIOWrapper(io.BytesIO(data), "utf-8") for data in (given.encode(), b"", b"")]
    sys.argv = ["tqdm", *arguments]
    sys.stdin, sys.stdout, sys.stderr = streams
    # The command binds standard error when it is loaded.
    sys.modules.pop("tqdm.cli", None)
    try:
        runpy.run_module("tqdm", run_name="__main__")
        failed = False
    except SystemExit as stop:
        failed = bool(stop.code)
    except Exception:
        failed = True
    finally:
        sys.argv, sys.stdin, sys.stdout, sys.stderr = saved
    for stream in streams[1:]:
        stream.flush()
    stdout, stderr = (stream.buffer.getvalue().decode(errors="replace") for stream in streams[1:])
    return {"failed": failed, "stdout": stdout, "stderr": stderr}


def commands(cases):
    """Run `python -m tqdm` in this process, for each list of arguments and standard input."""
    return [_command(arguments, given) for arguments, given in cases]
