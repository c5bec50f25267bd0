"""How each vendor's BLAS library spells its functions and types."""

import re
from dataclasses import dataclass, field


@dataclass
class Library:
    name: str
    header: str
    types: dict[str, str]
    # What the _v2 functions take in place of some of those.
    second_types: dict[str, str] = field(default_factory=dict)
    # Whether the Ex form of GEMM writes to a matrix D.
    separate_output: bool = False

    def routine_name(self, prefix: str, routine: str, form: str) -> str:
        if prefix == "Ex":
            return f"{self.name}{routine.capitalize()}{form}Ex"
        return f"{self.name}{prefix}{routine}{form}"

    def service_name(self, words: list[str]) -> str:
        return self.name + "".join(word.capitalize() for word in words)


class Rocblas(Library):
    def routine_name(self, prefix: str, routine: str, form: str) -> str:
        name = super().routine_name(prefix, routine, form)
        return re.sub("([A-Z])", r"_\1", name).lower()

    def service_name(self, words: list[str]) -> str:
        noun = ["handle"] if len(words) == 1 else []
        return "_".join([self.name, *words, *noun])


def camel_types(name: str, **own: str) -> dict[str, str]:
    return {
        "status": f"{name}Status_t",
        "handle": f"{name}Handle_t",
        "operation": f"{name}Operation_t",
        "fill": f"{name}FillMode_t",
        "side": f"{name}SideMode_t",
        "diagonal": f"{name}DiagType_t",
        "pointer_mode": f"{name}PointerMode_t",
        "math_mode": f"{name}Math_t",
        "atomics_mode": f"{name}AtomicsMode_t",
        "hints": f"{name}GemmAlgo_t algorithm",
        "FLOAT": "float",
        "DOUBLE": "double",
        **own,
    }


HIPBLAS = Library(
    "hipblas",
    "hipblas/hipblas.h",
    camel_types(
        "hipblas",
        stream="hipStream_t",
        data="hipblasDatatype_t",
        compute="hipblasDatatype_t",
        HALF="hipblasHalf",
        BFLOAT16="hipblasBfloat16",
        COMPLEX_FLOAT="hipblasComplex",
        COMPLEX_DOUBLE="hipblasDoubleComplex",
    ),
    second_types={
        "data": "hipDataType",
        "compute": "hipblasComputeType_t",
        "COMPLEX_FLOAT": "hipComplex",
        "COMPLEX_DOUBLE": "hipDoubleComplex",
    },
)

MUBLAS = Library(
    "mublas",
    "mublas.h",
    camel_types(
        "mublas",
        stream="musaStream_t",
        data="musaDataType_t",
        compute="int",  # programs pass a mublasComputeType_t or a musaDataType_t
        HALF="mublas_half",
        BFLOAT16="mublas_bfloat16",
        COMPLEX_FLOAT="muComplex",
        COMPLEX_DOUBLE="muDoubleComplex",
    ),
)

ROCBLAS = Rocblas(
    "rocblas",
    "rocblas/rocblas.h",
    {
        **{
            word: f"rocblas_{word}"
            for word in ["status", "handle", "operation", "fill", "side", "diagonal"]
        },
        **{
            f"{word}_mode": f"rocblas_{word}_mode"
            for word in ("pointer", "math", "atomics")
        },
        "stream": "hipStream_t",
        "data": "rocblas_datatype",
        "compute": "rocblas_datatype",
        "hints": "rocblas_gemm_algo algorithm, int32_t solution, uint32_t flags",
        "HALF": "rocblas_half",
        "BFLOAT16": "rocblas_bfloat16",
        "FLOAT": "float",
        "DOUBLE": "double",
        "COMPLEX_FLOAT": "rocblas_float_complex",
        "COMPLEX_DOUBLE": "rocblas_double_complex",
    },
    separate_output=True,
)

LIBRARIES = {library.name: library for library in (HIPBLAS, MUBLAS, ROCBLAS)}
