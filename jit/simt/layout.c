/* layout.c: how many threads share a vector, and how a block's threads lie in those chunks.
 *
 * If lanes can observe one another, a chunk is a warp. Otherwise the width is ours to choose: two
 * machine vectors, to hide latency, unless the accumulators would not fit in registers; and if
 * possible a divisor of the row, so that threadIdx.x is consecutive in every chunk and the other
 * indices are uniform. */
#include "jit/compiler/flow.h"
#include "jit/front/front.h"
#include "jit/simt/addresses.h"
#include "jit/simt/simt.h"

static bool
is_one_row(const uint32_t *block)
{
    return block[1] == 1 && block[2] == 1;
}

/* The most floating-point values that a loop carries, in 32-bit words. */
static uint64_t
count_accumulators(LLVMValueRef function)
{
    const struct ls_flow *flow = ls_flow_of(function);
    uint64_t most = 0;
    for (unsigned i = 0; i < flow->count; i++) {
        uint64_t words = 0;
        ls_each_phi (phi, flow->nodes[i]->block)
            if (ls_is_header(flow->nodes[i]) &&
                (LLVMTypeOf(phi) == ls_ir.f32 || LLVMTypeOf(phi) == ls_ir.f64))
                words += ls_size_of(LLVMTypeOf(phi)) / 4;
        most = words > most ? words : most;
    }
    return most;
}

static bool
depends_on_thread(LLVMValueRef value, struct ls_map *seen)
{
    if (!LLVMIsAInstruction(value) || !ls_map_mark(seen, value))
        return false;
    bool depends = ls_primitive_of(value) == LS_THREAD_ID || LLVMIsAAllocaInst(value);
    for (int i = 0; !depends && i < LLVMGetNumOperands(value); i++)
        depends = depends_on_thread(LLVMGetOperand(value, (unsigned)i), seen);
    return depends;
}

/* Then a chunk had better be wide, even if it must piece each access together from several rows. */
static bool
mostly_computes(LLVMValueRef function)
{
    enum { ITERATIONS = 8, OPERATIONS_PER_ACCESS = 12 };
    const struct ls_flow *flow = ls_flow_of(function);
    double balance = 0;
    for (unsigned i = 0; i < flow->count; i++) {
        double weight = 1;
        for (const struct ls_loop *loop = flow->nodes[i]->loop; loop; loop = loop->parent)
            weight *= ITERATIONS;
        ls_each_in_block (instruction, flow->nodes[i]->block) {
            LLVMTypeRef type = LLVMTypeOf(instruction);
            if (ls_address_operand(instruction) < 0)
                balance += weight * (type == ls_ir.f32 || type == ls_ir.f64);
            else if (depends_on_thread(ls_address_of(instruction), &(struct ls_map){0}))
                balance -= weight * OPERATIONS_PER_ACCESS;
        }
    }
    return balance > 0;
}

static void
choose_free_width(struct ls_kernel *kernel)
{
    const struct ls_options *options = kernel->options;
    struct ls_code_facts *facts = &kernel->facts;
    const uint32_t *block = options->block;
    uint32_t native = ls_vector_bits(options->instruction_set) / 32;
    uint32_t threads = block[0] * block[1] * block[2];
    uint64_t registers = ls_vector_registers(options->instruction_set);
    facts->width = 2 * count_accumulators(kernel->function) >= registers ? native : 2 * native;
    while (threads && facts->width / 2 >= threads)
        facts->width /= 2;
    if (!threads || is_one_row(block) ||
        (facts->width % block[0] == 0 && mostly_computes(kernel->function)))
        return;

    /* Padding may leave up to a third of the lanes idle. */
    for (uint32_t width = facts->width; width >= (native < 8 ? native : 8); width /= 2)
        if (2 * ls_round_up(block[0], width) <= 3 * (uint64_t)block[0]) {
            facts->width = width;
            facts->padded_rows = block[0] % width != 0;
            return;
        }
}

static bool
has_dynamic_alloca(const struct ls_kernel *kernel)
{
    ls_each_instruction (instruction, kernel->function)
        if (ls_is_dynamic_alloca(instruction))
            return true;
    return false;
}

static bool
grows_stack(const struct ls_kernel *kernel)
{
    ls_each_function (function)
        if (!LLVMIsDeclaration(function) && function != kernel->function)
            return true;
    return has_dynamic_alloca(kernel);
}

/* The emitter may still turn to fibers, if it finds a barrier that only some threads reach. */
static bool
needs_fibers(const struct ls_kernel *kernel)
{
    struct ls_list barriers = ls_calls_of(LS_BARRIER);
    for (LLVMValueRef barrier; (barrier = ls_list_pop(&barriers));)
        if (ls_function_of(barrier) != kernel->function)
            return true;
    struct ls_list services = ls_calls_of(LS_SERVICE);
    for (LLVMValueRef call; (call = ls_list_pop(&services));)
        if (LLVMGetOperand(call, 0) == ls_i32(LS_SERVICE_NAMED_BARRIER))
            return true;
    return kernel->options->warp_fibers || kernel->facts.polls ||
           ls_calls_of(LS_GRID_BARRIER).count > 0 || has_dynamic_alloca(kernel);
}

void
ls_choose_layout(struct ls_kernel *kernel)
{
    if (kernel->options->probing || kernel->options->warp_fibers || ls_lanes_interact())
        kernel->facts.width = kernel->options->warp_size;
    else
        choose_free_width(kernel);

    /* Lanes that go at their own pace must still wait for one another at a barrier. */
    bool keeps_step =
        !ls_is_from_ptx() || !(kernel->facts.polls || ls_calls_of(LS_NAME_LANES).count);
    if (ls_max_chunks(kernel) == 1 && keeps_step) {
        struct ls_list barriers = ls_calls_of(LS_BARRIER);
        for (LLVMValueRef barrier; (barrier = ls_list_pop(&barriers));) {
            ls_build_before(barrier);
            ls_replace(barrier, ls_build_primitive(LS_WARP_BARRIER, NULL));
        }
    }
    kernel->facts.grows_stack = grows_stack(kernel);
    kernel->facts.schedule = needs_fibers(kernel) ? LS_SCHEDULE_FIBERS : LS_SCHEDULE_LOOPS;
}

void
ls_choose_thread_layout(struct ls_kernel *kernel)
{
    kernel->facts.width = 1;
    kernel->facts.grows_stack = grows_stack(kernel);
    kernel->facts.schedule = LS_SCHEDULE_THREADS;
}

uint32_t
ls_chunks_per_row(const struct ls_kernel *kernel)
{
    uint32_t row = kernel->options->block[0], width = kernel->facts.width;
    return kernel->facts.padded_rows || row % width == 0 ? (row + width - 1) / width : 0;
}

uint32_t
ls_max_chunks(const struct ls_kernel *kernel)
{
    const uint32_t *block = kernel->options->block;
    uint32_t width = kernel->facts.width;
    if (kernel->facts.padded_rows)
        return ls_chunks_per_row(kernel) * block[1] * block[2];
    return ((block[0] ? block[0] * block[1] * block[2] : LS_MAX_BLOCK_THREADS) + width - 1) / width;
}

LLVMValueRef
ls_build_block_dim(const struct ls_kernel *kernel, LLVMValueRef frame, unsigned axis)
{
    if (kernel->options->block[axis])
        return ls_i32(kernel->options->block[axis]);
    return ls_build_frame_load(frame, LS_IN_FRAME(block_dim) + sizeof(uint32_t) * axis, ls_ir.i32);
}

static LLVMValueRef
build_thread_count(const struct ls_kernel *kernel, LLVMValueRef frame)
{
    LLVMValueRef count = ls_build_block_dim(kernel, frame, 0);
    for (unsigned axis = 1; axis < 3; axis++)
        count = LLVMBuildMul(LS_B, count, ls_build_block_dim(kernel, frame, axis), "");
    return count;
}

LLVMValueRef
ls_build_chunk_count(const struct ls_kernel *kernel, LLVMValueRef frame)
{
    uint32_t width = kernel->facts.width;
    if (kernel->options->block[0])
        return ls_i32(ls_max_chunks(kernel));
    LLVMValueRef padded =
        LLVMBuildAdd(LS_B, build_thread_count(kernel, frame), ls_i32(width - 1), "");
    return LLVMBuildUDiv(LS_B, padded, ls_i32(width), "");
}

LLVMValueRef
ls_build_live_lanes(const struct ls_kernel *kernel, LLVMValueRef frame, LLVMValueRef chunk)
{
    LLVMValueRef threads;
    if (kernel->facts.padded_rows) {
        threads = ls_i32(kernel->options->block[0]);
        chunk = LLVMBuildURem(LS_B, chunk, ls_i32(ls_chunks_per_row(kernel)), "");
    } else {
        threads = build_thread_count(kernel, frame);
    }
    int64_t known;
    if (ls_constant_value(threads, &known) && known % kernel->facts.width == 0)
        return NULL;
    return LLVMBuildSub(LS_B, threads, LLVMBuildMul(LS_B, chunk, ls_i32(kernel->facts.width), ""),
                        "");
}
