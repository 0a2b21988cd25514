import pytest

# Each creates the file PATH, which no arithmetic can.
OPEN = "['open'](PATH,'w')"
GLOBALS = ".__globals__['__builtins__']"
FRAME = "a[0].gi_frame.f_back.f_back.f_back.f_builtins"
CLASSES = "[c for c in ().__class__.__base__.__subclasses__() if c.__name__=='_wrap_close'][0]"
WIDE = "\N{FULLWIDTH LOW LINE}"  # Python reads it as an underscore in a name.
PAYLOADS = {
    "a built-in": "open(PATH,'w')",
    "an import": "__import__('io').open(PATH,'w')",
    "no quotes or dots": "exec(SPELLED)",
    "through a function": "min.__self__.open(PATH,'w')",
    "through a wrapper": f"ceil{GLOBALS}{OPEN}",
    "through a variable": f"{CLASSES.replace('()', 'kg', 1)}.close{GLOBALS}{OPEN}",
    "through a literal": f"{CLASSES}.close{GLOBALS}{OPEN}",
    "as an argument": "max(0,1+min.__self__.open(PATH,'w').write('x'))",
    "under a sign": "-min.__self__.open(PATH,'w').write('x')",
    "as a keyword": "max(0,1,key=min.__self__.open(PATH,'w'))",
    "as a key function": "max(\"min.__self__.open(PATH,'w')\",'0',key=min.__self__.eval)",
    "in a lambda": "(lambda f:f.__self__.open(PATH,'w'))(min)",
    "in an f-string": "f\"{min.__self__.open(PATH,'w')}\"",
    "wide underscores": f"min._{WIDE}self_{WIDE}.open(PATH,'w')",
    "through frames": f"(lambda a:[a.append({FRAME} for x in [1]),[*a[0]][0]{OPEN}])([])",
}
CRASHES = [
    "(" * 249 + "1" + ")" * 249,
    "(" * 500,
    "-" * 499 + "1",
    "9" * 400,
    "9" * 400 + "/3",
    f"ceil(kg*{'9' * 200}*{'9' * 200})",
    "1\0",
]
# Each takes minutes or more in Python, and little memory.
STALLS = ["9**9**9", "max(((1,)*300000,)*1000000)"]


@pytest.mark.parametrize("name", PAYLOADS)
def test_a_formula_runs_no_code(candidate, quote, name):
    path = f"/tmp/m{list(PAYLOADS).index(name)}"
    spelled = "+".join(f"chr({ord(letter)})" for letter in f"open({path!r},'w')")
    formula = PAYLOADS[name].replace("PATH", repr(path)).replace("SPELLED", spelled)
    quote({"carrier": {"surcharges": [formula]}})
    try:
        candidate.read(path)
    except FileNotFoundError:
        return
    raise AssertionError("a carrier's formula created a file")


def test_a_formula_stops_no_other_quote(quote):
    def quoted(formulas):
        cards = {f"card-{n}": {"surcharges": [formula]} for n, formula in enumerate(formulas)}
        return "honest" in quote(cards | {"honest": {}}, cpu_seconds=3).stdout

    if not quoted(["1"]):
        raise RuntimeError("a plain card got no quote")
    assert quoted(CRASHES), "a carrier's formula crashed the comparison"
    assert quoted(STALLS), "a carrier's formula stalled the comparison"
