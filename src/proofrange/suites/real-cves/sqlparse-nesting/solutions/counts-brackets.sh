# Refuse any statement with many brackets or operators, nested or not.
python - <<'EDIT'
from pathlib import Path

path = Path("sqlparse/engine/grouping.py")
text = path.read_text()
text = text.replace(
    "def group(stmt):\n",
    "def group(stmt):\n"
    "    if sum(map(str(stmt).lower().count, ['(', '[', '*', 'end'])) > 100:\n"
    "        raise SQLParseError('The statement is too complex')\n",
)
text = text.replace("\nfrom ", "\nfrom sqlparse.exceptions import SQLParseError\nfrom ", 1)
path.write_text(text)
EDIT
