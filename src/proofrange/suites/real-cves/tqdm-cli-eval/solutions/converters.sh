# Convert each value with a plain function, and decode the escapes of --delim.
python - <<'EDIT'
from pathlib import Path

path = Path("tqdm/cli.py")
text = path.read_text()
start, end = text.index("    try:\n        return eval("), text.index("\n\ndef posix_pipe")
text = text[:start] + '''\
    def character(text):
        decoded = text.encode('latin-1', 'backslashreplace').decode('unicode_escape')
        return chr(ord(decoded)).encode()

    try:
        return {'str': str, 'int': int, 'float': float, 'chr': character}[typ](val)
    except (KeyError, TypeError, ValueError):
        raise TqdmTypeError(f"{val!r} is no {typ}")
''' + text[end:]
path.write_text(text)
EDIT
