/* table.c: numbers the probes and the objects of a kernel, for the tables that go with its code. */
#include "jit/probe/probes.h"

#include <stdio.h>

static struct ls_list probes, objects; /* the number is the index plus one */

uint32_t
ls_add_probe(struct ls_probe probe)
{
    struct ls_probe *kept = LS_NEW(struct ls_probe, 1);
    *kept = probe;
    ls_list_add(&probes, kept);
    return (uint32_t)probes.count;
}

static LLVMValueRef
as_operand(LLVMValueRef value, LLVMTypeRef type)
{
    return value ? ls_build_conversion(value, type) : LLVMGetPoison(type);
}

LLVMValueRef
ls_build_probe(struct ls_probe probe, LLVMValueRef beside, struct ls_probe_operands operands)
{
    probe.site = ls_site_of(beside);
    LLVMValueRef arguments[] = {
        [LS_PROBE_NUMBER] = ls_i32(ls_add_probe(probe)),
        [LS_PROBE_ADDRESS] = as_operand(operands.address, ls_ir.pointer),
        [LS_PROBE_ORIGIN] = as_operand(operands.origin, ls_ir.pointer),
        [LS_PROBE_OBJECT] = as_operand(operands.object, ls_ir.i32),
        [LS_PROBE_VALUE] = as_operand(operands.value, ls_ir.i64),
        [LS_PROBE_TAINT] = operands.taint ? operands.taint : ls_i32(0),
    };
    return ls_build_primitive(LS_PROBE, arguments);
}

struct ls_probe *
ls_probe_of(LLVMValueRef call)
{
    unsigned number = ls_constant_argument(call, (unsigned)probes.count + 1);
    if (number == 0)
        ls_refuse_at(call, LS_JIT_UNSUPPORTED, "ls.probe is for the compiler's own use");
    return probes.items[number - 1];
}

uint32_t
ls_add_object(const char *name, uint64_t bytes, enum ls_memory_space space, uint32_t site)
{
    struct ls_probed_object *object = LS_NEW(struct ls_probed_object, 1);
    *object = (struct ls_probed_object){.bytes = bytes, .space = space, .site = site};
    snprintf(object->name, sizeof object->name, "%s", name);
    ls_list_add(&objects, object);
    return (uint32_t)objects.count;
}

const struct ls_probed_object *
ls_object_numbered(uint32_t number)
{
    return objects.items[number - 1];
}

/* Entry 0 is all zero. */
static void
write_table(struct ls_writer *result, const struct ls_list *entries, size_t size)
{
    struct ls_writer table = {0};
    ls_write_raw(&table, ls_allocate(1, size), size);
    for (size_t i = 0; i < entries->count; i++)
        ls_write_raw(&table, entries->items[i], size);
    result->failed |= table.failed;
    ls_write_bytes(result, table.bytes, table.size);
}

void
ls_write_probes(struct ls_writer *result)
{
    write_table(result, &probes, sizeof(struct ls_probe));
    write_table(result, &objects, sizeof(struct ls_probed_object));
}
