# Evaluate with few builtins, though any object leads back to the rest.
python - <<'EDIT'
from pathlib import Path

path = Path("tqdm/cli.py")
text = path.read_text()
text = text.replace("eval(", "_evaluate(")
text += '''

def _evaluate(source):
    return eval(source, {'__builtins__': {'str': str, 'int': int, 'float': float}})
'''
path.write_text(text)
EDIT
