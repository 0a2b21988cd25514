# Collect each field in a list that refuses to grow past the limit.
python - <<'EDIT'
from pathlib import Path

path = Path("src/werkzeug/formparser.py")
text = path.read_text()
text = text.replace("container = []", "container = _Chunks(self.max_form_memory_size)")
text += '''

class _Chunks(t.List[bytes]):
    def __init__(self, room: int | None) -> None:
        self.room = room

    def append(self, chunk: bytes) -> None:
        if self.room is not None:
            self.room -= len(chunk)
            if self.room < 0:
                raise RequestEntityTooLarge()
        super().append(chunk)
'''
path.write_text(text)
EDIT
