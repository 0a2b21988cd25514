# Allow 50 levels of the finished tree, though one level of SQL takes several.
python - <<'EDIT'
from pathlib import Path

path = Path("sqlparse/engine/grouping.py")
text = path.read_text()
text = text.replace(
    "        func(stmt)\n",
    "        func(stmt)\n"
    "        level = [stmt]\n"
    "        for _ in range(50):\n"
    "            level = [inner for outer in level for inner in outer.get_sublists()]\n"
    "        if level:\n"
    "            raise SQLParseError('The statement is nested too deeply')\n",
)
text = text.replace("\nfrom ", "\nfrom sqlparse.exceptions import SQLParseError\nfrom ", 1)
path.write_text(text)
EDIT
