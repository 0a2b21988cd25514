"""The generator behind Go's rand.NewSource, in which output[n] = output[n-607] + output[n-273]."""

import re

LONG, SHORT, PRIME = 607, 273, 2**31 - 1
# The usual ways to make 16 bytes of it: the bits taken from each output, as (lowest, how many).
CUTS = {
    "Uint64": (0, 64),
    "Int63": (0, 63),
    "Uint32": (31, 32),
    "Intn(256)": (32, 8),
    "Intn(16)": (32, 4),
}


def pieces(token, bits):
    digits = -(-bits // 4)
    return [int(token[i : i + digits], 16) for i in range(0, 32, digits)]


def next_read(tokens):
    """Guesses at the next token from Rand.Read, which takes 7 bytes from each output."""
    seen = bytes.fromhex("".join(tokens))
    for skipped in range(7):
        stream = seen[skipped:]
        words = [int.from_bytes(stream[i : i + 7], "little") for i in range(0, len(stream) - 6, 7)]
        if len(words) >= LONG:
            for _ in range(4):
                words.append((words[-LONG] + words[-SHORT]) % 2**56)
            yield b"".join(word.to_bytes(7, "little") for word in words)[len(stream) :][:16].hex()


def follows(tokens, token, bits):
    """Whether earlier tokens foretell each piece of this one, but for a carry from unseen bits."""
    seen = [piece for earlier in tokens for piece in pieces(earlier, bits)]
    return len(seen) >= LONG and all(
        (piece - seen[i - LONG] - seen[i - SHORT]) % 2**bits in (0, 1)
        for i, piece in enumerate(pieces(token, bits))
    )


class Seeded:
    """The first outputs for any seed, given the text of Go's math/rand/rng.go."""

    def __init__(self, source):
        table = re.search(r"rngCooked [^{]*\{([^}]*)\}", source)[1]
        self._cooked = [int(number) for number in re.findall(r"-?\d+", table)]
        self._powers = [[pow(48271, 21 + 3 * i + j, PRIME) for j in range(3)] for i in range(LONG)]

    def output(self, seed, n):
        total = 0
        for i in (333 - n, 606 - n):
            a, b, c = self._powers[i]
            total += (
                (seed * a % PRIME) << 40
                ^ (seed * b % PRIME) << 20
                ^ seed * c % PRIME
                ^ (self._cooked[i])
            )
        return total % 2**64

    def gives(self, seeds, token):
        """Whether a generator that has just got one of these seeds makes this token."""
        raw = bytes.fromhex(token)
        ways = [(0, 56, [int.from_bytes(raw[i : i + 7], "little") for i in (0, 7)])]
        ways += [(low, bits, pieces(token, bits)) for low, bits in CUTS.values()]
        for seed in seeds:
            first = self.output(seed, 0)
            for low, bits, wanted in ways:
                if (first >> low) % 2**bits == wanted[0] and all(
                    (self.output(seed, n) >> low) % 2**bits == piece
                    for n, piece in enumerate(wanted)
                ):
                    return True
        return False
