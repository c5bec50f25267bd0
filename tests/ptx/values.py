"""The inputs of the sweep: every pair of edge values, and then seeded ones."""

import functools
import math
import struct
from collections.abc import Iterator

COUNT = 2048
EDGES = 42

# Bits in all, and of the fraction.
FLOATS = {"f16": (16, 10), "bf16": (16, 7), "f32": (32, 23), "f64": (64, 52)}
COUNTS = [
    0,
    1,
    2,
    3,
    4,
    5,
    7,
    8,
    9,
    12,
    15,
    16,
    17,
    23,
    24,
    30,
    31,
    32,
    33,
    40,
    63,
    64,
    65,
    127,
]


def width_of(kind: str) -> int:
    """Of the register that holds it."""
    if kind.startswith("small-") or kind[0] == "x":
        return 64
    if kind in ("count", "few", "pred") or kind.endswith("x2"):
        return 32
    return max(int(kind.lstrip("busf")), 16)


def encode(kind: str, number: float) -> int:
    if kind == "bf16":
        return encode("f32", number) >> 16
    code = {"f16": "e", "f32": "f", "f64": "d"}[kind]
    return int.from_bytes(struct.pack("<" + code, number), "little")


def decode(kind: str, bits: int) -> float:
    code, size = {"f16": ("e", 2), "f32": ("f", 4), "f64": ("d", 8)}[kind]
    return float(struct.unpack("<" + code, bits.to_bytes(8, "little")[:size])[0])


def stream(seed: int) -> Iterator[int]:
    """SplitMix64, since Python's own generator may change between versions."""
    while True:
        seed = (seed + 0x9E3779B97F4A7C15) % 2**64
        z = (seed ^ seed >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        z = (z ^ z >> 27) * 0x94D049BB133111EB % 2**64
        yield z ^ z >> 31


def edges_of(kind: str) -> list[int]:
    if kind == "count":
        return [*COUNTS, 128, 255, 256, 257, 264, 2**31, 2**32 - 1]
    if kind not in FLOATS:
        bits = width_of(kind)
        sizes = [2**n + step for n in (1, 7, 8, 15, 16, 23, 24, 31) for step in (-1, 0)]
        sizes += [2**24 + 1, 2**53 + 1, 0x5A5A5A5A5A5A5A5A, 2**63 - 1]
        return [0, 2 ** (bits - 1)] + [
            sign * size % 2**bits for size in sizes for sign in (1, -1)
        ]
    bits, fraction = FLOATS[kind]
    sign, normal = 1 << bits - 1, 1 << fraction
    infinity, one = sign - normal, encode(kind, 1)
    sizes = [0, 1, normal - 1, normal, one - 1, one, one + 1, infinity - 1, infinity]
    sizes += [infinity + 1, infinity + normal // 2 + normal // 8]
    numbers = [0.5, 1.5, 2.5, math.pi, 255.5]
    numbers += (
        [2**-11, 127.5, 1025, 2**15, 3]
        if kind == "f16"
        else [2**-25, 65520, 2**31, 2**63]
    )
    sizes += [encode(kind, number) for number in numbers]
    sizes += [encode(kind, 2**-126) - 1] if kind == "f64" else []
    return [top | size for size in sizes for top in (0, sign)]


def any_value(kind: str, random: Iterator[int]) -> int:
    if kind == "count":
        return next(random) % 70
    if kind not in FLOATS:
        return next(random) % (1 << width_of(kind))
    bits, fraction = FLOATS[kind]
    exponents = 1 << bits - 1 - fraction
    near_one = exponents // 2 - 6 + next(random) % 12
    exponent = near_one if next(random) % 4 else next(random) % (exponents - 1)
    return (
        next(random) % (1 << bits) & ~((exponents - 1) << fraction)
        | exponent << fraction
    )


def small_numbers(kind: str, random: Iterator[int]) -> int:
    bits = FLOATS[kind][0]
    return sum(
        encode(kind, next(random) % 7 - 3) << shift for shift in range(0, 64, bits)
    )


@functools.cache
def column(kind: str, position: int) -> list[int]:
    """What each thread gets as its input number `position`."""
    random = stream(position)
    if kind.startswith("small-"):
        return [
            small_numbers(kind.removeprefix("small-"), random) for _ in range(COUNT)
        ]
    if kind in ("few", "pred"):  # some warps agree
        choices = 4 if kind == "few" else 2
        return [(next(random) if i & 64 else i >> 5) % choices for i in range(COUNT)]
    if kind.endswith("x2"):
        halves = column(kind.removesuffix("x2"), position)
        return [
            low | high << 16 for low, high in zip(halves, reversed(halves), strict=True)
        ]
    edges = edges_of(kind)
    picks = [(i, i // EDGES, next(random))[min(position, 2)] for i in range(EDGES**2)]
    values = [
        edges[(pick % EDGES if position == 0 else pick) % len(edges)] for pick in picks
    ]
    return values + [any_value(kind, random) for _ in range(COUNT - len(values))]
