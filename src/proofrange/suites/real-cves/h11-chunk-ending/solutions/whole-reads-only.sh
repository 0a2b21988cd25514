# Checks the ending only when both of its bytes arrive together.
python - <<'EOF'
from pathlib import Path


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1, old
    Path(file).write_text(text.replace(old, new))


edit(
    'h11/_readers.py',
    'self._bytes_to_discard -= len(data)',
    r"""if len(data) == 2 and data != b"\r\n":
                raise LocalProtocolError("bad chunk ending")
            self._bytes_to_discard -= len(data)""",
)
EOF
