/* join.c: several inputs of PTX as one text, each after a line that names it. The translator links
 * them (see ptx/module.c). */
#include "jit/load/load.h"
#include "jit/ptx/text.h"

#include <stdlib.h>
#include <string.h>

static bool
append_input(const struct ls_link_input *input, struct ls_target target, struct ls_writer *text,
             struct ls_jit_error *error)
{
    struct ls_bytes image = {input->image, input->size ? input->size : ls_image_size(input->image)};
    const char *name = input->name ? input->name : "";
    if (!ls_is_cuda_image(image))
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "%s is neither PTX nor a fat binary",
                           *name ? name : "the input");
    /* The result of an earlier join has its marks. */
    if (image.start[0] != LS_PTX_INPUT_MARK) {
        ls_write_raw(text, &(char){LS_PTX_INPUT_MARK}, 1);
        ls_write_raw(text, name, strcspn(name, "\n"));
        ls_write_raw(text, "\n", 1);
    }
    if (!ls_append_ptx(image, target, text, error))
        return false;
    ls_write_raw(text, "\n", 1);
    return true;
}

char *
ls_image_join(const struct ls_link_input *inputs, size_t count, struct ls_target target,
              struct ls_jit_error *error)
{
    struct ls_writer text = {0};
    bool done = true;
    for (size_t i = 0; done && i < count; i++)
        done = append_input(&inputs[i], target, &text, error);
    ls_write_raw(&text, "", 1);
    if (done && (!text.failed || ls_jit_fail(error, LS_JIT_NO_MEMORY, "no memory for the PTX")))
        return text.bytes;
    free(text.bytes);
    return NULL;
}
