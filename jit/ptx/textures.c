/* textures.c: textures and surfaces. A handle is the address of the descriptor of jit/image.h, and
 * a reference is a variable that holds one. The work is devlib/texture.c's. */
#include "jit/image.h"
#include "jit/ptx/instructions.h"

#include <stddef.h>

enum { CUBE = 4 };

struct geometry {
    unsigned axes; /* or CUBE */
    bool layered;
};

struct place {
    LLVMValueRef image, layer;
    LLVMValueRef coordinates[4]; /* zero beyond the geometry's */
};

static struct geometry
take_geometry(struct ls_ptx *t, bool has_cubes)
{
    static const struct geometry geometries[] = {{1, false}, {2, false},    {3, false},  {1, true},
                                                 {2, true},  {CUBE, false}, {CUBE, true}};
    return geometries[ls_ptx_need_one(t, has_cubes ? "1d 2d 3d a1d a2d cube acube"
                                                   : "1d 2d 3d a1d a2d")];
}

static LLVMValueRef
read_handle(struct ls_ptx *t, const struct ls_ptx_operand *address, unsigned count)
{
    if (address->kind != LS_PTX_ADDRESS || address->count != count)
        ls_ptx_fail(t, "it needs a handle%s in square brackets",
                    count > 1 ? " and coordinates" : "");
    const struct ls_ptx_symbol *symbol = ls_ptx_symbol_of(t, address->items);
    if (symbol->kind == LS_SYMBOL_VARIABLE && symbol->variable->is_image)
        return ls_build_load(ls_ir.i64, symbol->value, 8);
    return ls_ptx_read(t, address->items, LS_B64);
}

/* A vector of three is written as one of four. `layer` is NULL unless one comes first. */
static void
read_coordinates(struct ls_ptx *t, const struct ls_ptx_operand *vector, struct geometry geometry,
                 struct ls_ptx_type type, LLVMValueRef *layer, LLVMValueRef coordinates[4])
{
    unsigned axes = geometry.axes == CUBE ? 3 : geometry.axes, count = axes + (layer != NULL);
    bool is_padded = count == 3 && (vector->kind != LS_PTX_VECTOR || vector->count != 3);
    const struct ls_ptx_operand *element = ls_ptx_elements(t, vector, count + is_padded);
    if (layer)
        *layer = ls_ptx_read(t, element++, LS_B32);
    for (unsigned i = 0; i < 4; i++)
        coordinates[i] =
            i < axes ? ls_ptx_read(t, &element[i], type) : LLVMConstNull(ls_ptx_llvm_type(type));
}

static struct place
read_place(struct ls_ptx *t, unsigned index, struct geometry geometry, struct ls_ptx_type type)
{
    struct place place = {.image = read_handle(t, t->operands[index], 2), .layer = ls_i32(0)};
    read_coordinates(t, t->operands[index]->items->next, geometry, type,
                     geometry.layered ? &place.layer : NULL, place.coordinates);
    return place;
}

/* Textures. */

static LLVMTypeRef
texel_type(void)
{
    return LLVMVectorType(ls_ir.i32, 4);
}

/* Every texel is resident, so the predicate that tells of it is true. */
static void
write_texel(struct ls_ptx *t, struct ls_ptx_type type, LLVMValueRef texel)
{
    unsigned step = ls_ptx_element_count(type);
    if (ls_ptx_take_lanes(t) != 4 / step)
        ls_ptx_fail(t, "it needs .v%u", 4 / step);
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[0], 4 / step);
    LLVMValueRef channels[4];
    for (unsigned i = 0; i < 4; i++) {
        channels[i] = ls_ptx_element(texel, i);
        if (ls_ptx_is_half(type))
            channels[i] = ls_ptx_real_result((struct ls_ptx_real){.type = type},
                                             ls_ptx_as(channels[i], ls_ir.f32));
    }
    for (unsigned i = 0; i < 4; i += step)
        ls_ptx_write(t, &registers[i / step], type, ls_ptx_pack(&channels[i], step));
    if (ls_ptx_take_second(t))
        ls_ptx_write(t, ls_ptx_take_second(t), LS_PRED, ls_integer(ls_ir.i1, 1));
}

static LLVMValueRef
as_real(LLVMValueRef number, double offset)
{
    if (LLVMTypeOf(number) == ls_ir.f32)
        return number;
    return LLVMBuildFAdd(LS_B, LLVMBuildSIToFP(LS_B, number, ls_ir.f32, ""),
                         LLVMConstReal(ls_ir.f32, offset), "");
}

static LLVMValueRef
detail_from_gradients(struct ls_ptx *t, struct geometry geometry, LLVMValueRef image,
                      LLVMValueRef position)
{
    LLVMValueRef gradients[2];
    for (unsigned i = 0; i < 2; i++) {
        LLVMValueRef steps[4];
        read_coordinates(t, t->operands[2 + i], geometry, LS_F32, NULL, steps);
        gradients[i] = ls_ptx_vector(steps, 4);
    }
    return ls_ptx_call(
        "__ls_texture_detail", ls_ir.f32,
        LS_VALUES(image, ls_i32(geometry.axes), position, gradients[0], gradients[1]));
}

void
ls_ptx_sample(struct ls_ptx *t)
{
    enum { BASE, LEVEL, GRADIENTS };
    int mode = ls_ptx_take_one(t, "base level grad");
    mode = mode < 0 ? BASE : mode;
    if (t->count != 2 + (unsigned)mode)
        ls_ptx_fail(t, "it takes %d operands; offsets and depth are not supported", 2 + mode);
    struct geometry geometry = take_geometry(t, true);
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32 f32 f16 f16x2");
    struct ls_ptx_type coordinate = ls_ptx_take_type(t, "s32 f32");
    struct place at = read_place(t, 1, geometry, coordinate);
    if (!ls_ptx_is_float(coordinate) && geometry.axes == 1 && !geometry.layered && mode == BASE) {
        write_texel(t, type,
                    ls_ptx_call("__ls_texture_fetch", texel_type(),
                                LS_VALUES(at.image, at.coordinates[0])));
        return;
    }
    for (unsigned i = 0; i < 4; i++)
        at.coordinates[i] = as_real(at.coordinates[i], 0.5);
    LLVMValueRef position = ls_ptx_vector(at.coordinates, 4);
    LLVMValueRef arguments[] = {at.image, ls_i32(geometry.axes), position, at.layer, NULL};
    if (mode != BASE)
        arguments[4] = mode == LEVEL ? as_real(ls_ptx_in(t, 2, coordinate), 0)
                                     : detail_from_gradients(t, geometry, at.image, position);
    write_texel(t, type,
                ls_ptx_call(mode == BASE ? "__ls_texture_sample" : "__ls_texture_sample_level",
                            texel_type(), arguments, mode == BASE ? 4 : 5));
}

void
ls_ptx_gather(struct ls_ptx *t)
{
    LLVMValueRef channel = ls_i32(ls_ptx_need_one(t, "r g b a"));
    ls_ptx_need(t, "2d");
    ls_ptx_need_operands(t, 2, 2);
    struct ls_ptx_type type = ls_ptx_take_type(t, "u32 s32 f32");
    struct place at = read_place(t, 1, (struct geometry){2, false}, ls_ptx_take_type(t, "f32"));
    write_texel(t, type,
                ls_ptx_call("__ls_texture_gather", texel_type(),
                            LS_VALUES(at.image, ls_ptx_vector(at.coordinates, 4), channel)));
}

void
ls_ptx_query_image(struct ls_ptx *t)
{
#define FIELD(name) offsetof(struct ls_image_descriptor, name)
    static const size_t offsets[] = {FIELD(levels[0].size[0]), FIELD(levels[0].size[1]),
                                     FIELD(levels[0].size[2]), FIELD(levels[0].size[2]),
                                     FIELD(normalized),        FIELD(blend_texels)};
    bool of_level = ls_ptx_take(t, "level");
    ls_ptx_need_operands(t, 2 + of_level, 2 + of_level);
    int which = ls_ptx_need_one(
        t, of_level ? "width height depth"
                    : "width height depth array_size normalized_coords filter_mode");
    LLVMValueRef offset = ls_i32((int64_t)offsets[which]);
    if (of_level) {
        LLVMValueRef level =
            ls_ptx_extreme(false, false, ls_ptx_in(t, 2, LS_B32), ls_i32(LS_IMAGE_MAX_LEVELS - 1));
        level = LLVMBuildMul(LS_B, level, ls_i32(sizeof(struct ls_image_level)), "");
        offset = LLVMBuildAdd(LS_B, offset, level, "");
    }
    LLVMValueRef image = ls_ptx_pointer(read_handle(t, t->operands[1], 1), LS_PTX_GENERIC);
    ls_ptx_out(t, ls_ptx_take_type(t, "b32"),
               ls_build_load(ls_ir.i32, ls_build_offset(image, offset), 4));
}

/* Surfaces. */

/* NULL for a place outside, unless the instruction traps or clamps. */
static LLVMValueRef
surface_address(struct ls_ptx *t, unsigned index, unsigned bytes)
{
    enum { TRAP, CLAMP };
    ls_ptx_need(t, "b");
    struct geometry geometry = take_geometry(t, false);
    struct place at = read_place(t, index, geometry, LS_PTX_TYPE(SIGNED, 32));
    int mode = ls_ptx_need_one(t, "trap clamp zero");
    LLVMValueRef address =
        ls_ptx_call("__ls_surface_address", ls_ir.pointer,
                    LS_VALUES(at.image, at.coordinates[0], at.coordinates[1],
                              geometry.layered ? at.layer : at.coordinates[2], ls_i32(bytes),
                              ls_integer(ls_ir.i1, mode == CLAMP)));
    if (mode == TRAP)
        LS_PTX_CALL("check_surface", ls_ir.none, address);
    return address;
}

/* Leaves the builder in a block that runs only if the address is not NULL; returns the next. */
static LLVMBasicBlockRef
enter_if_inside(LLVMValueRef address)
{
    LLVMBasicBlockRef inside = ls_new_block(""), after = ls_new_block("");
    LLVMBuildCondBr(LS_B, LLVMBuildIsNull(LS_B, address, ""), after, inside);
    LLVMPositionBuilderAtEnd(LS_B, inside);
    return after;
}

static void
leave_inside(LLVMBasicBlockRef after)
{
    LLVMBuildBr(LS_B, after);
    LLVMPositionBuilderAtEnd(LS_B, after);
}

void
ls_ptx_access_surface(struct ls_ptx *t)
{
    bool stores = t->variant;
    unsigned lanes = ls_ptx_take_lanes(t);
    struct ls_ptx_type type = ls_ptx_take_type(t, "b8 b16 b32 b64");
    unsigned size = type.bits / 8;
    ls_ptx_take_one(t, stores ? "wb cg cs wt" : "ca cg cs cv");
    LLVMValueRef address = surface_address(t, !stores, lanes * size);
    const struct ls_ptx_operand *registers = ls_ptx_elements(t, t->operands[stores], lanes);
    for (unsigned i = 0; !stores && i < lanes; i++)
        ls_ptx_write_narrow(t, &registers[i], type, LLVMConstNull(ls_ptx_bits(type.bits)));
    LLVMBasicBlockRef after = enter_if_inside(address);
    for (unsigned i = 0; i < lanes; i++) {
        LLVMValueRef at = ls_build_offset(address, ls_i64(i * size));
        if (stores)
            ls_build_store(ls_ptx_read_narrow(t, &registers[i], type), at, size);
        else
            ls_ptx_write_narrow(t, &registers[i], type,
                                ls_build_load(ls_ptx_bits(type.bits), at, size));
    }
    leave_inside(after);
}

void
ls_ptx_reduce_surface(struct ls_ptx *t)
{
    static const LLVMAtomicRMWBinOp operations[][2] = {
        {LLVMAtomicRMWBinOpAdd, LLVMAtomicRMWBinOpAdd},
        {LLVMAtomicRMWBinOpUMin, LLVMAtomicRMWBinOpMin},
        {LLVMAtomicRMWBinOpUMax, LLVMAtomicRMWBinOpMax},
        {LLVMAtomicRMWBinOpAnd},
        {LLVMAtomicRMWBinOpOr},
    };
    int which = ls_ptx_need_one(t, "add min max and or");
    struct ls_ptx_type type = ls_ptx_take_type(t, which < 3 ? "u32 s32 u64 s64" : "b32");
    LLVMValueRef address = surface_address(t, 0, type.bits / 8);
    LLVMBasicBlockRef after = enter_if_inside(address);
    LLVMBuildAtomicRMW(LS_B, operations[which][ls_ptx_is_signed(type)], address,
                       ls_ptx_read(t, ls_ptx_elements(t, t->operands[1], 1), type),
                       LLVMAtomicOrderingMonotonic, false);
    leave_inside(after);
}
