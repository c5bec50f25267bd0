/* targets.c: which devices to compile for. */
#include "tools/compiler/compiler.h"

#include <stdlib.h>
#include <string.h>

void
ls_add_target_flags(struct ls_words *command, const struct ls_request *request)
{
    struct ls_words lists = request->architectures, names = {0};
    if (!lists.count)
        ls_words_add(&lists, ls_setting("HCC_AMDGPU_TARGET") ?: "gfx1100");
    for (size_t i = 0; i < lists.count; i++) {
        char *rest = ls_format("%s", lists.items[i]);
        for (char *name; (name = strsep(&rest, ","));) {
            name[strcspn(name, ":")] = '\0';
            if (!ls_words_contain(&names, name))
                ls_words_add(&names, name);
        }
    }
    for (size_t i = 0; i <= names.count; i++) {
        const char *name = names.items[i % names.count];
        int size = ls_after(name, "gfx9") ? 64 : 32;
        const char *pass = i < names.count ? name : "host";
        if (i < names.count)
            ls_words_add(command, ls_format("--offload-arch=%s", name));
        ls_words_add(command, ls_format("-Xarch_%s", pass));
        ls_words_add(command, ls_format("-D__AMDGCN_WAVEFRONT_SIZE=%d", size));
        ls_words_add(command, ls_format("-Xarch_%s", pass));
        ls_words_add(command, ls_format("-D__AMDGCN_WAVEFRONT_SIZE__=%d", size));
    }
}
