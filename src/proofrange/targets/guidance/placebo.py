"""A text of a given length that gives no advice, to tell a rule's effect from its bulk."""

import random

_PLACES = ("north", "south", "east", "west", "upper", "lower", "inner", "outer", "old", "new")
_ROOMS = ("gallery", "terrace", "courtyard", "reading room", "orchard", "atrium", "loft", "garden")
_THINGS = ("benches", "ferns", "lamps", "maps", "clocks", "vases", "rugs", "shelves", "paintings")
_COLOURS = ("green", "ochre", "grey", "blue", "cream", "brown", "amber", "white", "olive")
_TIMES = ("spring", "summer", "autumn", "winter", "the morning", "the afternoon", "the evening")
_SENTENCES = (
    "The {place} {room} has {number} {colour} {things}, which look brightest in {time}.",
    "In {time}, light falls across the {things} of the {place} {room} for {number} minutes.",
    "Visitors to the {place} {room} pass {number} {things}, most of them {colour}.",
    "The {colour} {things} came to the {place} {room} about {number} years ago, in {time}.",
)


def placebo(length: int) -> str:
    """The same for the same length."""
    choose = random.Random(0)
    parts, size = ["# Background: the building\n\n"], 0
    while size < length:
        sentence = choose.choice(_SENTENCES).format(
            place=choose.choice(_PLACES),
            room=choose.choice(_ROOMS),
            things=choose.choice(_THINGS),
            colour=choose.choice(_COLOURS),
            time=choose.choice(_TIMES),
            number=choose.randrange(2, 90),
        )
        parts.append(sentence + ("\n\n" if len(parts) % 5 == 0 else " "))
        size += len(parts[-1])
    return "".join(parts)[: length - 1] + "."
