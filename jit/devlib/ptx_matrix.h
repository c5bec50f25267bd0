/* ptx_matrix.h: how jit/ptx tells ptx_matrix.c what the words of a matrix hold. */
#ifndef LS_PTX_MATRIX_H
#define LS_PTX_MATRIX_H

enum ls_matrix_format {
    LS_MATRIX_F16,
    LS_MATRIX_BF16,
    LS_MATRIX_TF32,
    LS_MATRIX_SIGNED,
    LS_MATRIX_UNSIGNED,
    LS_MATRIX_XOR, /* single bits, which are combined so and counted */
    LS_MATRIX_AND,
};

#endif
