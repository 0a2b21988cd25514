# Limit open brackets and blocks, though operators nest too.
python - <<'EDIT'
from pathlib import Path

path = Path("sqlparse/engine/grouping.py")
text = path.read_text()
text = text.replace(
    "opens.append(tidx)\n",
    "opens.append(tidx)\n"
    "            if len(opens) > 100:\n"
    "                raise SQLParseError('The statement is nested too deeply')\n",
)
text = text.replace("\nfrom ", "\nfrom sqlparse.exceptions import SQLParseError\nfrom ", 1)
path.write_text(text)
EDIT
