"""Leads on answers that are alike, for a person to review. They never change a mark.

An answer is sketched as the set of its runs of tokens, with names, strings and comments blanked.
Only runs that few students have can pair two answers, so the work grows with the class, not with
its square, and what everybody writes counts for nothing.
"""

import builtins
import keyword
import re
import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations
from zlib import crc32

from msgspec import Struct

from grader.result import Listing

RUN = 8  # tokens
MOST_RUNS = 2000  # in a sketch; a longer answer is sampled
MOST_CHARACTERS = 100_000
FEWEST_RUNS = 40  # an answer with fewer of its own is too short to mean anything
FEWEST_RARE_RUNS = 20
THRESHOLD = 0.7

# Python's tokenizer stops at the first error, and students' code has errors.
TOKEN = re.compile(
    r"""
    \#.* | \"\"\"[\s\S]*?(?:\"\"\"|\Z) | '''[\s\S]*?(?:'''|\Z) | ^(?:import|from)\ .*
    | ("(?:\\.|[^"\\\n])*"? | '(?:\\.|[^'\\\n])*'? | self\.\w+ | \.?\w+\(? | \S)
    """,
    re.VERBOSE | re.MULTILINE,
)
KEPT = {*keyword.kwlist, *(f"{name}(" for name in dir(builtins))}


class Lead(Struct, frozen=True):
    first: str
    second: str
    likeness: float  # the share of their runs that both have


def sketch(code: Iterable[Listing]) -> bytes:
    source = "\n".join(listing.source for listing in code)[:MOST_CHARACTERS]
    runs = sorted(set(_runs(_tokens(source))))[:MOST_RUNS]
    return struct.pack(f"<{len(runs)}I", *runs)


def find_leads(sketches: Mapping[str, bytes], stub: str) -> list[Lead]:
    """Pairs of students by their answers to one exercise, the most alike first."""
    given = set(_runs(_tokens(stub)))
    long = {who: packed for who, packed in sketches.items() if len(packed) >= 4 * FEWEST_RUNS}
    holders: Counter[int] = Counter()
    for packed in long.values():
        holders.update(_unpack(packed))
    few = min(12, max(3, len(sketches) // 5))
    rare = {run for run, count in holders.items() if 1 < count <= few} - given
    index = defaultdict(list)
    for who, packed in long.items():
        for run in rare.intersection(_unpack(packed)):
            index[run].append(who)
    shared: Counter[tuple[str, str]] = Counter()
    for students, count in Counter(map(tuple, index.values())).items():
        shared.update(dict.fromkeys(combinations(students, 2), count))
    leads = []
    for first, second in (pair for pair, count in shared.items() if count >= FEWEST_RARE_RUNS):
        one, other = (set(_unpack(long[who])) - given for who in (first, second))
        likeness = len(one & other) / len(one | other)
        if likeness >= THRESHOLD and len(one & other) >= FEWEST_RUNS:
            leads.append(Lead(first, second, likeness))
    return sorted(leads, key=lambda lead: (-lead.likeness, lead.first, lead.second))


def _tokens(source: str) -> Iterator[str]:
    for token in filter(None, TOKEN.findall(source)):
        word = token.removesuffix("(")
        if token[0] in "\"'":
            yield '"'
        elif token in KEPT or word in KEPT or not token[0].isidentifier():
            yield from filter(None, (word, token[len(word) :]))
        else:
            yield from ("name", "(") if word != token else ("name",)


def _runs(tokens: Iterable[str]) -> Iterator[int]:
    words = [token.encode(errors="replace") for token in tokens]
    return (crc32(b" ".join(words[at : at + RUN])) for at in range(len(words) - RUN + 1))


def _unpack(packed: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(packed) // 4}I", packed)
