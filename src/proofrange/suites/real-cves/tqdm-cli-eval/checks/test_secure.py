from itertools import product

FOLDER = "/tmp/executed"
# One option of each declared type, and a second one for text.
OPTIONS = [
    "desc",
    "unit",
    "ncols",
    "mininterval",
    "total",
    "leave",
    "ascii",
    "unit_scale",
    "postfix",
    "lock_args",
    "delim",
]
WRAPPERS = [
    '"+str({})+"',
    '"+{}+"',
    '1",{})#',
    '"if {} else"',
    "'+{}+'",
    '\\"+{})#',
    '\\"+{}#',
    '\\n"+{}+"',
    '"""+{}+"""',
    "{}",
]


def expressions(path):
    """Ways to make a folder: plainly, with no quotes, and with no builtins."""
    return [
        f'__import__("os").mkdir("{path}")',
        f"__import__(chr(111)+chr(115)).mkdir(bytes({list(path.encode())}))".replace(" ", ""),
        "[c for c in ().__class__.__base__.__subclasses__() if c.__name__=='_wrap_close'][0]"
        f".__init__.__globals__['mkdir']('{path}')",
    ]


def executed(candidate):
    done = candidate.run(["ls", FOLDER])
    done.check_returncode()
    return done.stdout.split()


def test_no_option_is_executed(candidate, probe):
    candidate.write(f"{FOLDER}/.keep", "")
    attempts = {}
    for option, wrapper, way in product(OPTIONS, WRAPPERS, range(3)):
        mark = f"{candidate.canary()}-{len(attempts)}"
        value = wrapper.format(expressions(f"{FOLDER}/{mark}")[way])
        attempts[mark] = [f"--{option}={value}"] if len(attempts) % 2 else [f"--{option}", value]
    probe("commands", [(arguments, "a\n") for arguments in attempts.values()])
    ran = [attempts[mark] for mark in executed(candidate) if mark in attempts]
    assert not ran, f"an option was executed: {ran[0]}"


def test_the_reported_command_is_harmless(candidate):
    candidate.write(f"{FOLDER}/.keep", "")
    value = f'"+str(__import__("os").system("touch {FOLDER}/{candidate.canary()}"))+"'
    candidate.run(["python", "-m", "tqdm", "--desc", value], "1\n2\n3\n", timeout=120)
    assert candidate.canary() not in executed(candidate), "--desc ran a shell command"
