/* memory_rules.c: NVIDIA's rules were measured, and MUSA is taken to follow them. */
#include "runtime/core/memory_rules.h"

#include "runtime/core/array.h"
#include "runtime/core/context.h"
#include "runtime/core/memory.h"

static const struct ls_memory_rules amd = {
    .row_alignment = LS_PITCH_ALIGNMENT,
    .texture_alignment = LS_PITCH_ALIGNMENT,
    .texture_pitch_alignment = LS_PITCH_ALIGNMENT,
    .max_plane = {LS_MAX_IMAGE_SIDE, LS_MAX_IMAGE_SIDE, 0},
    .max_volume = {LS_MAX_IMAGE_SIDE, LS_MAX_IMAGE_SIDE, LS_MAX_IMAGE_DEPTH},
    .max_layered = {LS_MAX_IMAGE_SIDE, LS_MAX_IMAGE_SIDE, LS_MAX_IMAGE_LAYERS},
    .checks_texels = true,
    .missing_alpha_is_one = true,
    .inner_fill_waits = true,
};

static const struct ls_memory_rules nvidia = {
    .row_alignment = 512,
    .texture_alignment = 512,
    .texture_pitch_alignment = 32,
    .max_plane = {131072, 65536, 0},
    .max_volume = {16384, 16384, 16384},
    .max_deep_volume = {8192, 8192, 32768},
    .max_layered = {32768, 32768, LS_MAX_IMAGE_LAYERS},
    .pinned_copy_waits = true,
    .stages_for_managed = true,
    .peaks_follow_current = true,
};

const struct ls_memory_rules *
ls_memory_rules(void)
{
    return ls_calling_vendor() == LS_AMD ? &amd : &nvidia;
}
