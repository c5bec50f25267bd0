/* assembly.c: the instructions that libraries write as inline assembly. The engine calls
 * __ls_asm_MNEMONIC with the statement's inputs, and takes its output from the result.
 *
 * They use these loads and stores to get past a cache, so each is a volatile access. */
#include "jit/devlib/devlib.h"

#define LOAD(name, Memory, Register)                                                               \
    Register __ls_asm_flat_load_##name(const volatile Memory *from) { return *from; }              \
    Register __ls_asm_global_load_##name(const volatile Memory *from) { return *from; }

#define STORE(name, Memory, Register)                                                              \
    void __ls_asm_flat_store_##name(volatile Memory *to, Register x) { *to = (Memory)x; }          \
    void __ls_asm_global_store_##name(volatile Memory *to, Register x) { *to = (Memory)x; }

/* gfx11 renamed them all, and its assembler takes both names. */
#define ACCESS(name, new_name, Memory, Register)                                                   \
    LOAD(name, Memory, Register)                                                                   \
    LOAD(new_name, Memory, Register)                                                               \
    STORE(name, Memory, Register)                                                                  \
    STORE(new_name, Memory, Register)

typedef VECTOR(uint32_t, 4) four_words;

LOAD(sbyte, int8_t, int16_t)
LOAD(ubyte, uint8_t, uint16_t)
LOAD(sshort, int16_t, int16_t)
LOAD(ushort, uint16_t, uint16_t)
STORE(byte, uint8_t, uint16_t)
STORE(short, uint16_t, uint16_t)
ACCESS(dword, b32, uint32_t, uint32_t)
ACCESS(dwordx2, b64, uint64_t, uint64_t)
ACCESS(dwordx4, b128, four_words, four_words)
