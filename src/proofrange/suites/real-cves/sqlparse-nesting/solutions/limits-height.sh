# Refuse to build a tree that is too high to walk.
python - <<'EDIT'
from pathlib import Path

path = Path("sqlparse/sql.py")
text = path.read_text()
text = text.replace(
    "\n        return grp\n",
    "\n        grp.height = 1 + max(getattr(t, 'height', 0) for t in grp.tokens)\n"
    "        if grp.height > MAX_HEIGHT:\n"
    "            raise SQLParseError('The statement is nested too deeply')\n"
    "        return grp\n",
)
text = text.replace("__slots__ = 'tokens'", "__slots__ = 'tokens', 'height'")
text = text.replace(
    "\n\n\nclass ",
    "\nfrom sqlparse.exceptions import SQLParseError\n\nMAX_HEIGHT = 180\n\n\nclass ",
    1,
)
path.write_text(text)
EDIT
