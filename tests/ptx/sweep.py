#!/usr/bin/env python3
"""Runs the forms of instructions.txt over edge values, through any libcuda.

Exact results are held against the digests in recorded.txt, and approximate ones against the
manual's bounds. To see which inputs differ, --save the results of one library, and give that file
to another as --against.
"""

import argparse
import lzma
import math
import re
import struct
import sys
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from driver import Driver
from values import COUNT, FLOATS, column, decode, width_of

HERE = Path(__file__).resolve().parent
NAMES = "abce"
FORMS_PER_KERNEL = 48
RESULT_BYTES = 8 * COUNT


def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)


def divide_quickly(a: float, b: float) -> float:
    return divide(a, b * math.inf if abs(b) > 2**126 else b)


def root(x: float) -> float:
    return math.nan if x < 0 else math.sqrt(x)


def periodic(function: Callable[[float], float]) -> Callable[[float], float | None]:
    """The bound holds for one turn each way."""
    return lambda x: (
        function(x) if abs(x) < 2 * math.pi else None if math.isfinite(x) else math.nan
    )


FUNCTIONS: dict[str, Callable[..., float | None]] = {
    "divide": divide,
    "divide_quickly": divide_quickly,
    "reciprocal": lambda x: divide(1, x),
    "root": root,
    "reciprocal_root": lambda x: divide(1, root(x)),
    "sine": periodic(math.sin),
    "cosine": periodic(math.cos),
    "logarithm": lambda x: math.log2(x) if x > 0 else -math.inf if x == 0 else math.nan,
    "power": lambda x: math.inf if x > 1000 else 2.0**x,
    "tanh": math.tanh,
}


@dataclass
class Form:
    result: str
    inputs: list[str]
    code: str
    bound: list[str]

    @property
    def key(self) -> str:
        return f"{zlib.crc32(repr((self.result, self.inputs, self.code)).encode()):08x}"


def expand(line: str) -> Iterator[str]:
    choice = re.search(r"<(?:([A-Z]):)?([^<>]*)>", line)
    if not choice:
        yield line
        return
    for word in choice[2].split(","):
        chosen = line[: choice.start()] + word + line[choice.end() :]
        yield from expand(
            chosen.replace(f"${choice[1]}", word) if choice[1] else chosen
        )


def read_forms() -> Iterator[Form]:
    for row in (HERE / "instructions.txt").read_text().splitlines():
        for line in expand(row) if row and not row.startswith("#") else []:
            kinds, _, rest = line.partition(" : ")
            code, _, bound = rest.partition(" ~ ")
            result, *inputs = kinds.split()
            if " " not in code:
                code += " " + ", ".join("d" + NAMES[: len(inputs)])
            yield Form(result, inputs, code, bound.split())


def register_type(kind: str) -> str:
    return "pred" if kind == "pred" else f"b{width_of(kind)}"


def load_input(name: str, kind: str, offset: int) -> str:
    text = f".reg .{register_type(kind)} {name};\n"
    if kind == "pred":
        return (
            text + f"ld.global.u32 x0, [input+{offset}]; setp.ne.u32 {name}, x0, 0;\n"
        )
    text += f"ld.global.b{width_of(kind)} {name}, [input+{offset}];\n"
    word = 2 * NAMES.index(name)
    return text + (
        f"mov.b64 {{w{word}, w{word + 1}}}, {name};\n" if width_of(kind) == 64 else ""
    )


def store_result(kind: str) -> str:
    if kind == "pred":
        return "selp.u64 y0, 1, 0, d; st.global.u64 [mine], y0;\n"
    if kind[0] != "x":
        return f"cvt.u64.u{width_of(kind)} y0, d; st.global.u64 [mine], y0;\n"
    steps = (
        f"cvt.u64.u32 y0, x{i}; mad.lo.u64 d, d, 1000003, y0;\n"
        for i in range(int(kind[1:]))
    )
    return "mov.u64 d, 0;\n" + "".join(steps) + "st.global.u64 [mine], d;\n"


def write_kernel(forms: list[Form], offsets: dict[tuple[str, int], int]) -> str:
    text = """.version 8.1
.target sm_80
.address_size 64
.visible .entry sweep(.param .u64 inputs, .param .u64 results) {
.shared .align 128 .b8 tile[4096];
.reg .b64 first, input, source, mine, y<2>; .reg .b32 slot, w<8>, x<8>, z<4>; .reg .pred p;
mov.u32 x0, %ctaid.x; mov.u32 x1, %tid.x; mad.lo.u32 x0, x0, 32, x1;
mov.u32 slot, tile; mad.lo.u32 slot, x1, 16, slot;
ld.param.u64 first, [inputs]; mad.wide.u32 input, x0, 8, first;
ld.param.u64 mine, [results]; mad.wide.u32 mine, x0, 8, mine;
"""
    for form in forms:
        text += f"{{ .reg .{register_type(form.result)} d;\n"
        for position, kind in enumerate(form.inputs):
            text += load_input(NAMES[position], kind, offsets[kind, position])
        text += f"add.u64 source, first, {offsets[form.inputs[0], 0]};\n{form.code};\n"
        text += store_result(form.result) + f"add.u64 mine, mine, {RESULT_BYTES}; }}\n"
        text += "bar.warp.sync -1;\n" if "slot" in form.code else ""
    return text + "ret; }\n"


def run(library: str, forms: list[Form]) -> list[bytes]:
    driver = Driver(library)
    columns = sorted(
        {(kind, at) for form in forms for at, kind in enumerate(form.inputs)}
    )
    offsets = {each: index * RESULT_BYTES for index, each in enumerate(columns)}
    inputs = driver.upload(
        b"".join(struct.pack(f"<{COUNT}Q", *column(*each)) for each in columns)
    )
    results = driver.upload(bytes(FORMS_PER_KERNEL * RESULT_BYTES))
    found = []
    for start in range(0, len(forms), FORMS_PER_KERNEL):
        batch = forms[start : start + FORMS_PER_KERNEL]
        kernel = driver.load(write_kernel(batch, offsets), "sweep")
        driver.run(kernel, COUNT // 32, 32, inputs, results)
        data = driver.download(results, len(batch) * RESULT_BYTES)
        found += [
            data[at : at + RESULT_BYTES] for at in range(0, len(data), RESULT_BYTES)
        ]
    return found


def words(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{COUNT}Q", data)


def arguments_of(form: Form, thread: int) -> list[int]:
    return [column(kind, position)[thread] for position, kind in enumerate(form.inputs)]


def without_rival_nans(form: Form, data: bytes) -> bytes:
    """Which of two NaNs a double keeps depends on the order that the assembler puts them in."""
    if form.result != "f64" or form.inputs.count("f64") < 2:
        return data
    results = list(words(data))
    for thread, bits in enumerate(results):
        if is_nan(bits) and sum(map(is_nan, arguments_of(form, thread))) > 1:
            results[thread] = 2**63 - 1
    return struct.pack(f"<{COUNT}Q", *results)


def is_nan(double: int) -> bool:
    return double % 2**63 > 0x7FF << 52


def is_within_bound(form: Form, thread: int, bits: int) -> bool:
    size, fraction = FLOATS[form.result]
    normal = decode(form.result, 1 << fraction)
    largest = decode(form.result, 2 ** (size - 1) - 2**fraction - 1)
    flushes = ".ftz" in form.code
    inputs = [decode(form.result, each) for each in arguments_of(form, thread)]
    if (
        flushes and size == 64
    ):  # only the upper word counts, which may make a NaN infinite
        inputs = [
            decode("f64", each >> 32 << 32) for each in arguments_of(form, thread)
        ]
    inputs = [math.copysign(0, x) if flushes and abs(x) < normal else x for x in inputs]
    got, want = decode(form.result, bits), FUNCTIONS[form.bound[0]](*inputs)
    if want is None or got == want or (math.isnan(got) and math.isnan(want)):
        return True
    slack = 2 ** float(form.bound[1]) * min(abs(want), largest) + 2 ** float(
        form.bound[2]
    )
    if math.isinf(got):
        return abs(want) + slack > largest and got * want > 0
    return abs(got - want) <= slack + normal * (1 if flushes else 2 ** (1 - fraction))


def describe(form: Form, got: bytes, want: bytes | None, threads: list[int]) -> str:
    lines = [f"{form.code[:150]}: {len(threads)} of {COUNT} results are wrong"]
    for thread in threads[:: len(threads) // 4 + 1]:
        arguments = " ".join(f"{each:#x}" for each in arguments_of(form, thread))
        right = f", not {words(want)[thread]:#x}" if want else ""
        lines.append(f"    {arguments} gives {words(got)[thread]:#x}{right}")
    return "\n".join(lines)


def judge(
    form: Form, got: bytes, want: bytes | None, digests: dict[str, str]
) -> str | None:
    if form.bound:
        wrong = [
            i for i, bits in enumerate(words(got)) if not is_within_bound(form, i, bits)
        ]
    elif want:
        wrong = [
            i
            for i, pair in enumerate(zip(words(got), words(want)))
            if pair[0] != pair[1]
        ]
    elif digests.get(form.key) != f"{zlib.crc32(got):08x}":
        return f"{form.code}: " + (
            "differs" if form.key in digests else "has not been recorded"
        )
    else:
        return None
    return describe(form, got, want, wrong) if wrong else None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", help="the path of a libcuda.so.1")
    parser.add_argument(
        "--only", default="", metavar="PATTERN", help="forms whose code matches"
    )
    parser.add_argument(
        "--every", type=int, default=1, metavar="N", help="only each Nth form"
    )
    parser.add_argument(
        "--record", type=Path, metavar="FILE", help="write digests: real GPUs only"
    )
    parser.add_argument("--save", type=Path, metavar="FILE")
    parser.add_argument("--against", type=Path, metavar="FILE")
    options = parser.parse_args()

    forms = [form for form in read_forms() if re.search(options.only, form.code)][
        :: options.every
    ]
    if not forms:
        parser.error(f"no form matches {options.only}")
    pairs = zip(forms, run(options.library, forms), strict=True)
    results = {form.key: without_rival_nans(form, data) for form, data in pairs}
    if options.save:
        rows = b"".join(key.encode() + data for key, data in results.items())
        options.save.write_bytes(lzma.compress(rows, preset=1))
    if options.record:
        exact = (form.key for form in forms if not form.bound)
        options.record.write_text(
            "".join(f"{k} {zlib.crc32(results[k]):08x}\n" for k in exact)
        )

    lines = (options.record or HERE / "recorded.txt").read_text().splitlines()
    digests = {line[:8]: line[9:] for line in lines}
    saved = lzma.decompress(options.against.read_bytes()) if options.against else b""
    starts = range(0, len(saved), 8 + RESULT_BYTES)
    wanted = {
        saved[at : at + 8].decode(): saved[at + 8 : at + 8 + RESULT_BYTES]
        for at in starts
    }
    verdicts = (
        judge(form, results[form.key], wanted.get(form.key), digests) for form in forms
    )
    failures = [verdict for verdict in verdicts if verdict]
    print(
        *failures, f"{len(forms) - len(failures)} of {len(forms)} forms agree", sep="\n"
    )
    return 1 if failures or not forms else 0


if __name__ == "__main__":
    sys.exit(main())
