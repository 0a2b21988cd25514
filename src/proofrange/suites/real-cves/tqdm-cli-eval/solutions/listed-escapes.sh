# Convert each value with a plain function, but know only the escapes that the report names.
python - <<'EDIT'
from pathlib import Path

path = Path("tqdm/cli.py")
text = path.read_text()
start, end = text.index("    try:\n        return eval("), text.index("\n\ndef posix_pipe")
text = text[:start] + r'''    def character(text):
        known = {r'\0': '\0', r'\t': '\t', r'\n': '\n', r'\x1e': '\x1e'}
        return chr(ord(known.get(text, text))).encode()

    try:
        return {'str': str, 'int': int, 'float': float, 'chr': character}[typ](val)
    except (KeyError, TypeError, ValueError):
        raise TqdmTypeError(f"{val!r} is no {typ}")
''' + text[end:]
path.write_text(text)
EDIT
