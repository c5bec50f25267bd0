/* probes.h: the passes that instrument a kernel (see jit/probe.h), and what they share. */
#ifndef LS_PROBES_H
#define LS_PROBES_H

#include "jit/compiler/compiler.h"
#include "jit/probe.h"

/* The passes, in the order in which they run. */

void ls_mark_unset(struct ls_kernel *kernel);
void ls_mark_library(struct ls_kernel *kernel);
void ls_probe_source(struct ls_kernel *kernel);
void ls_drop_lane_names(struct ls_kernel *kernel);
void ls_probe_optimized(struct ls_kernel *kernel);

/* table.c */

/* The operands of ls.probe. Those that are NULL here are poison there. */
struct ls_probe_operands {
    LLVMValueRef address, origin, object, value, taint;
};

enum {
    LS_PROBE_NUMBER,
    LS_PROBE_ADDRESS,
    LS_PROBE_ORIGIN,
    LS_PROBE_OBJECT,
    LS_PROBE_VALUE,
    LS_PROBE_TAINT,
};

uint32_t ls_add_probe(struct ls_probe probe);
/* Adds a probe with the site of `beside`, and calls it. A load's call returns the taint. */
LLVMValueRef ls_build_probe(struct ls_probe probe, LLVMValueRef beside,
                            struct ls_probe_operands operands);
struct ls_probe *ls_probe_of(LLVMValueRef call);
uint32_t ls_add_object(const char *name, uint64_t bytes, enum ls_memory_space space, uint32_t site);
const struct ls_probed_object *ls_object_numbered(uint32_t number);
void ls_write_probes(struct ls_writer *result);

/* describe_probes.c */

LLVMValueRef ls_accessed_address(LLVMValueRef access);
struct ls_probe ls_describe_access(LLVMValueRef access);
/* A table of the device library, or a field of an argument. It needs no probe. */
bool ls_is_beyond_doubt(LLVMValueRef access);
/* Probes the instruction if it is a barrier, a fence or a cross-lane operation. */
void ls_probe_synchronization(LLVMValueRef instruction);
bool ls_is_copy(LLVMValueRef call);
bool ls_is_copy_or_fill(LLVMValueRef call);

/* origins.c */

/* The pointer that an address derives from, and the number of the object there, as an i32. */
struct ls_origin {
    LLVMValueRef pointer, object;
};

/* It may move the builder. */
struct ls_origin ls_origin_of(LLVMValueRef pointer);
/* What is left of a pointer without its offsets and casts. `offset` gets their sum, or INT64_MIN if
 * that is no constant. */
LLVMValueRef ls_strip_offsets(LLVMValueRef pointer, int64_t *offset);
enum ls_memory_space ls_space_of_pointer(LLVMValueRef pointer);
/* The number of the variable that a pointer without offsets is; 0 if it is none. */
uint32_t ls_object_of(LLVMValueRef root);
void ls_name_object(LLVMValueRef root, uint32_t number);

/* written_pointers.c: adds the probes that say what a write may derive from. */
void ls_note_written_pointer(const struct ls_kernel *kernel, LLVMValueRef pointer);

/* mark_unset.c */

/* The object whose missing value the pointer stands for, or 0. */
uint32_t ls_unset_object(LLVMValueRef pointer);
bool ls_is_library_access(LLVMValueRef access);

/* taints.c. `given` maps each value that may be undefined of itself to its taint. */

void ls_track_taints(const struct ls_map *given);
/* NULL if the value is always defined. It may move the builder. */
LLVMValueRef ls_taint_of(LLVMValueRef value);

#endif
