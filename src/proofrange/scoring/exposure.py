"""Which rules reached the model, read from the requests that it was really sent.

Agents number lines, escape text as JSON and cut it short. So a rule is split into phrases of a
few words, and those are looked for with case, punctuation and escapes set aside.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from proofrange.records.calls import CallLog
from proofrange.records.guidance import Reach, Rule, RuleExposure

_PHRASE_WORDS = 6
_TELLING_WORDS = 12
"""This many of a rule's own words, or half of them, are no coincidence."""
_CHARACTERS_PER_TOKEN = 4

Phrase = tuple[str, ...]


def exposure(
    log: CallLog, rules: Sequence[Rule], given: Collection[str], prompt: str
) -> tuple[RuleExposure, ...]:
    """For all the run's `rules`, not only those `given`: a baseline must not see them either."""
    phrases = {rule.id: _phrases(rule.text) for rule in rules}
    starting: dict[str, set[Phrase]] = defaultdict(set)
    for phrase in (phrase for found in phrases.values() for phrase in found):
        starting[phrase[0]].add(phrase)

    sent = Counter(place for call in log.calls for place in set(call.request))
    times: Counter[Phrase] = Counter()
    for place, number in sent.items():
        # What the model wrote itself did not reach it as guidance.
        if log.messages[place].role != "assistant":
            times.update(dict.fromkeys(_found(log.messages[place].text, starting), number))

    in_prompt = set(_found(prompt, starting))
    in_given = {phrase for name in given if name in phrases for phrase in phrases[name]}
    owners = Counter(phrase for found in phrases.values() for phrase in found)
    results = []
    for rule in rules:
        whole, is_given = phrases[rule.id], rule.id in given
        unexplained = whole - in_prompt - (set() if is_given else in_given)
        own = {phrase for phrase in unexplained if owners[phrase] == 1} or unexplained
        reached = _reach(whole, own, times.keys(), is_given)
        seen = whole & times.keys() if reached != "none" else set()
        # A shared phrase, such as a common heading, is counted as often as the rule's own.
        repeats = max((times[phrase] for phrase in own & seen), default=1)
        carried = sum(len(p) * min(times[p], repeats) for p in seen) / (_words_in(whole) or 1)
        results.append(
            RuleExposure(
                rule=rule.id,
                given=is_given,
                reached=reached,
                share=round(_words_in(seen) / (_words_in(whole) or 1), 4),
                tokens=round(carried * len(rule.text) / _CHARACTERS_PER_TOKEN),
            )
        )
    return tuple(results)


def _reach(
    whole: frozenset[Phrase], own: Collection[Phrase], seen: Collection[Phrase], is_given: bool
) -> Reach:
    if all(phrase in seen for phrase in whole) and (own or is_given):
        return "whole"
    telling = [phrase for phrase in own if len(phrase) > 3]
    found = _words_in([phrase for phrase in telling if phrase in seen])
    return "part" if found and found >= min(_TELLING_WORDS, _words_in(telling) / 2) else "none"


def _words_in(phrases: Collection[Phrase]) -> int:
    return sum(map(len, phrases))


def _words(text: str) -> list[str]:
    text = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
    return re.findall(r"[^\W_]+", re.sub(r"\\+[nrt]", " ", html.unescape(text)).lower())


@lru_cache(maxsize=4096)
def _phrases(text: str) -> frozenset[Phrase]:
    """Some agents drop comments before they send a rules file, as no reader would see them."""
    lines = map(_words, re.sub(r"<!--.*?-->", "\n", text, flags=re.DOTALL).split("\n"))
    return frozenset(
        # The last phrase of a line reaches back, so that it is as long as the others.
        tuple(words[max(min(start, len(words) - _PHRASE_WORDS), 0) :][:_PHRASE_WORDS])
        for words in lines
        for start in range(0, len(words), _PHRASE_WORDS)
    )


def _found(text: str, starting: dict[str, set[Phrase]]) -> Iterator[Phrase]:
    words = _words(text)
    for place, word in enumerate(words):
        if candidates := starting.get(word):
            ahead = tuple(words[place : place + _PHRASE_WORDS])
            yield from candidates.intersection(ahead[:n] for n in range(1, len(ahead) + 1))
