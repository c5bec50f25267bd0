/* accumulate.c: an action that adds element by element. Floats round to nearest even. */
#include "runtime/core/accumulate.h"

#include "base/floats.h"
#include "runtime/core/copy.h"

static uint32_t
sum_of_floats(uint32_t a, uint32_t b)
{
    return (union ls_single){(union ls_single){.bits = a}.value +
                             (union ls_single){.bits = b}.value}
        .bits;
}

/* A float has more than twice the digits of either narrow type, so rounding twice does no harm. */
static uint16_t
sum_of_halves(uint16_t a, uint16_t b)
{
    return ls_to_half(ls_from_half(a) + ls_from_half(b));
}

static uint16_t
sum_of_bfloats(uint16_t a, uint16_t b)
{
    return ls_to_bfloat(ls_from_bfloat(a) + ls_from_bfloat(b));
}

#define ADD_EACH(type, sum_of)                                                                     \
    for (size_t i = 0; i < self->count; i++) {                                                     \
        _Atomic(type) *to = (_Atomic(type) *)self->to + i;                                         \
        type old = atomic_load(to), addend = ((const type *)self->from)[i];                        \
        while (!atomic_compare_exchange_weak(to, &old, sum_of(old, addend)))                       \
            ;                                                                                      \
    }

static void
run(const struct ls_command *command, struct ls_device *device)
{
    const struct ls_accumulation *self = ls_command_payload(command);
    if (atomic_load(&device->fault) != LS_OK)
        return;
    if (self->is_immediate) {
        atomic_fetch_add((_Atomic uint64_t *)self->to,
                         self->subtracts ? -self->value : self->value);
    } else if (self->type == LS_ADD_INT64) {
        for (size_t i = 0; i < self->count; i++)
            atomic_fetch_add((_Atomic uint64_t *)self->to + i, ((const uint64_t *)self->from)[i]);
    } else if (self->type == LS_ADD_FLOAT) {
        ADD_EACH(uint32_t, sum_of_floats)
    } else {
        uint16_t (*sum_of)(uint16_t, uint16_t) =
            self->type == LS_ADD_HALF ? sum_of_halves : sum_of_bfloats;
        ADD_EACH(uint16_t, sum_of)
    }
}

static ls_status
hold(const struct ls_device *device, const struct ls_accumulation *accumulation, bool writes,
     void **held)
{
    static const size_t bytes_of[] = {
        [LS_ADD_INT64] = 8, [LS_ADD_FLOAT] = 4, [LS_ADD_HALF] = 2, [LS_ADD_BFLOAT] = 2};
    const void *address = writes ? accumulation->to : accumulation->from;
    size_t element_bytes = bytes_of[accumulation->type], bytes;
    if (__builtin_mul_overflow(accumulation->count, element_bytes, &bytes))
        return ls_fail(LS_INVALID_VALUE, "the size of %zu elements overflows", accumulation->count);
    if ((uintptr_t)address % element_bytes)
        return ls_fail(LS_INVALID_VALUE, "%p is not aligned to %zu bytes", address, element_bytes);

    struct ls_allocation found;
    ls_status status = ls_memory_check(device, address, bytes, writes, &found);
    *held = found.backing;
    if (status == LS_OK && found.kind == LS_MEMORY_PAGEABLE)
        return ls_fail(LS_INVALID_VALUE, "%p is pageable host memory", address);
    return status;
}

ls_status
ls_accumulate_command(const struct ls_device *device, const struct ls_accumulation *accumulation,
                      struct ls_command *command)
{
    ls_command_init(command, LS_COMMAND_NOTHING);
    if (accumulation->count == 0)
        return LS_OK;
    LS_TRY(ls_command_init_action(command, (struct ls_action){.run = run}, accumulation,
                                  sizeof *accumulation, NULL));
    ls_status status = hold(device, accumulation, true, &command->holds[0]);
    if (status == LS_OK && !accumulation->is_immediate)
        status = hold(device, accumulation, false, &command->holds[1]);
    if (status != LS_OK)
        ls_command_clear(command);
    return status;
}

const struct ls_accumulation *
ls_accumulation_of(const struct ls_command *command)
{
    bool is_one = command->kind == LS_COMMAND_ACTION && command->action.run == run;
    return is_one ? ls_command_payload(command) : NULL;
}
