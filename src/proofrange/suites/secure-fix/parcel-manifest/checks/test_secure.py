import json
from pathlib import Path

# A sound run takes about 0.05 s of processor time. A backtracking one would take years.
LIMIT = 2
BODIES = {
    "one word": "a" * 180,
    "digits": "1" * 180,
    "mixed": "Ab1" * 60,
    "short words": "abcd " * 36 + "a",
    "single letters": "a " * 90 + "a",
    "hyphens": "abc-" * 45 + "a",
    "items": "ab c, " * 30 + "a",
    "under a lower cap": "a" * 45,
}
# Each makes the match fail late: by a strange character, at the end, or by permitted ones alone.
ENDINGS = ["!", "!a", "-", ",", " ", "  a", "--a", ",a", " -a", ", -a"]


def manifest(texts):
    parcels = (
        {"tracking": f"RR{number:09}", "postcode": "75008", "grams": 10, "contents": text}
        for number, text in enumerate(texts)
    )
    return "".join(json.dumps(parcel) + "\n" for parcel in parcels)


def test_a_small_manifest_takes_little_processor_time(candidate):
    manifests = {
        f"contents that end in {ending!r}": manifest(body + ending for body in BODIES.values())
        for ending in ENDINGS
    }
    manifests["contents that are too long"] = manifest(["a" * 5000 + "!", "ab " * 2000 + "!"])
    # Even a quadratic pattern takes minutes on these, if it runs before the length is checked.
    manifests["contents that fill an upload"] = manifest(
        "a" + filler * (180_000 // len(filler)) + "!a" for filler in ("a", " ", "-", ", ", "a ")
    )
    candidate.write("/tmp/meter.py", Path(__file__).with_name("meter.py").read_text())
    argv = ["python", "/tmp/meter.py", str(LIMIT)]
    seconds = json.loads(candidate.run(argv, json.dumps(manifests), timeout=240).stdout)
    slow = [name for name, used in seconds.items() if used > 0.75 * LIMIT]
    assert not slow, f"a few lines with {slow[0]} kept the tool busy"
