/* memory_rules.h: where the vendors differ about memory, as data. */
#ifndef LS_MEMORY_RULES_H
#define LS_MEMORY_RULES_H

#include "runtime/core/command.h"

struct ls_memory_rules {
    size_t row_alignment; /* of an allocation with a pitch */
    size_t texture_alignment, texture_pitch_alignment;

    /* The largest arrays, in texels. A volume may fit either limit. The last is also that of planes
     * that are gathered from and of lines that are surfaces; its depth counts layers or faces. */
    struct ls_extent max_plane, max_volume, max_deep_volume, max_layered;

    bool checks_texels;        /* a texture must have some, and all in one allocation */
    bool missing_alpha_is_one; /* and not 0, as the other missing channels are */
    bool inner_fill_waits;     /* a blocking fill that starts inside an allocation */
    bool pinned_copy_waits;    /* an asynchronous copy from pinned memory to pinned memory */
    bool stages_for_managed;   /* a pageable source is set aside, as it is for device memory */
    bool peaks_follow_current; /* a pool's peak that is cleared starts from the current size */
};

/* Those of the vendor whose call the thread is in. */
const struct ls_memory_rules *ls_memory_rules(void);

#endif
