# mypy: ignore-errors
"""A matrix product in TileLang. Its annotations are TileLang's shapes, and no types."""

import numpy as np
import tilelang
import tilelang.language as T
from tilelang import tvm
from tilelang.contrib import rocm

SIZE, TILE, DEPTH = 128, 64, 32


@T.prim_func
def product(
    a: T.Tensor((SIZE, SIZE), "float16"),
    b: T.Tensor((SIZE, SIZE), "float16"),
    c: T.Tensor((SIZE, SIZE), "float32"),
):
    with T.Kernel(SIZE // TILE, SIZE // TILE, threads=256) as (column, row):
        left = T.alloc_shared((TILE, DEPTH), "float16")
        right = T.alloc_shared((DEPTH, TILE), "float16")
        sums = T.alloc_fragment((TILE, TILE), "float32")
        T.clear(sums)
        for k in T.Pipelined(SIZE // DEPTH, num_stages=2):
            T.copy(a[row * TILE, k * DEPTH], left)
            T.copy(b[k * DEPTH, column * TILE], right)
            T.gemm(left, right, sums)
        T.copy(sums, c[row * TILE, column * TILE])


architecture = rocm.get_rocm_arch(rocm.find_rocm_path())
kernel = tilelang.compile(product, target={"kind": "hip", "mcpu": architecture})

a, b = np.random.default_rng(0).standard_normal((2, SIZE, SIZE)).astype(np.float16)
c = np.zeros((SIZE, SIZE), np.float32)
tensors = [tvm.runtime.tensor(array, tvm.rocm(0)) for array in (a, b, c)]
kernel(*tensors)
wanted = a.astype(np.float32) @ b.astype(np.float32)
np.testing.assert_allclose(tensors[2].numpy(), wanted, atol=1e-3)
print(f"The product on {architecture} matches NumPy's.")
