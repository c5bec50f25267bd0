/* primitives.h: all that the engine knows of a GPU. The device library builds every vendor
 * intrinsic and library function on these.
 *
 * A call to the intrinsic `llvm.a.b.f32` becomes a call to the library's `__ls_llvm_a_b_f32`, if
 * there is one with the same LLVM signature. Any other function that a program declares and does
 * not define is looked up here by its own name, and then in AMD's ocml.bc.
 */
#ifndef LS_PRIMITIVES_H
#define LS_PRIMITIVES_H

#include "jit/services.h"

#include <stdbool.h>
#include <stdint.h>

/* The axis must be a constant once calls are inlined. */
uint32_t ls_thread_id(uint32_t axis) __asm__("ls.thread_id");
uint32_t ls_block_id(uint32_t axis) __asm__("ls.block_id");
uint32_t ls_block_dim(uint32_t axis) __asm__("ls.block_dim");
uint32_t ls_grid_dim(uint32_t axis) __asm__("ls.grid_dim"); /* in blocks */

uint32_t ls_warp_size(void) __asm__("ls.warp_size");
uint32_t ls_lane_id(void) __asm__("ls.lane_id");
/* The gfx number in hexadecimal: 0x90a, 0x942, 0x1100. A constant to the optimiser. */
uint32_t ls_architecture(void) __asm__("ls.architecture");
bool ls_is_cooperative(void) __asm__("ls.is_cooperative");

/* The block's shared memory: static, then dynamic. */
void *ls_shared_base(void) __asm__("ls.shared_base");
uint32_t ls_static_shared_bytes(void) __asm__("ls.static_shared_bytes");
uint32_t ls_dynamic_shared_bytes(void) __asm__("ls.dynamic_shared_bytes");
bool ls_is_private(const void *pointer) __asm__("ls.is_private");

/* Each orders memory too. Threads that have returned count as arrived. */
void ls_warp_barrier(void) __asm__("ls.warp_barrier");
void ls_barrier(void) __asm__("ls.barrier");
void ls_grid_barrier(void) __asm__("ls.grid_barrier");

/* Lets other warps run. Loops that poll memory get one without asking. */
void ls_yield(void) __asm__("ls.yield");

/* A bit for each active lane whose predicate holds. Warps have up to 128 lanes. */
unsigned __int128 ls_ballot(bool predicate) __asm__("ls.ballot");
/* The value of lane `lane` modulo the warp size, or 0 if that lane is idle. */
uint32_t ls_shuffle(uint32_t value, uint32_t lane) __asm__("ls.shuffle");
/* The value of the lowest active lane. The engine knows that the result is uniform. */
uint32_t ls_first_lane(uint32_t value) __asm__("ls.first_lane");

/* Says which lanes the program expects at the next cross-lane call. Only a checker hears it. */
void ls_name_lanes(unsigned __int128 lanes) __asm__("ls.name_lanes");

/* Calls the host once for each active lane, lowest first. `which` must be a constant. */
uint64_t ls_service(enum ls_service which, uint64_t a, uint64_t b, uint64_t c,
                    uint64_t d) __asm__("ls.service");

#endif
