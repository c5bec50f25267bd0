/* link.c: the linker. Its result is the PTX of all its inputs as one image, which the loaders take
 * as they would a cubin. */
#include "runtime/driver/jit_options.h"
#include "runtime/driver/module.h"

struct link {
    struct ls_object object;
    pthread_mutex_t lock;
    struct ls_cu_jit jit;
    struct ls_target target;
    char *image; /* the inputs so far */
    bool is_complete;
};

static void
finish_link(void *object)
{
    struct link *link = object;
    free(link->image);
    pthread_mutex_destroy(&link->lock);
}

static const struct ls_class link_class = {"link", finish_link};

static ls_status
acquire(CUlinkState state, struct link **link)
{
    return ls_handle_acquire(ls_handle_of(state), &link_class, link);
}

ls_status
ls_cuLinkCreate_v2(unsigned int count, CUjit_option *options, void **values, CUlinkState *state)
{
    LS_SCOPED struct link *link = ls_object_create(&link_class, sizeof *link);
    if (!link)
        return ls_fail_no_memory();
    pthread_mutex_init(&link->lock, NULL);
    LS_TRY(ls_cu_jit_begin(&link->jit, count, options, values));
    const struct ls_profile *profile = ls_context_top()->device->profiles[ls_cu_vendor];
    link->target = (struct ls_target){profile->architecture, profile->warp_size};
    LS_RETURN_HANDLE(state, handle, ls_handle_publish(link, &handle));
}

ls_status
ls_cuLinkDestroy(CUlinkState state)
{
    return ls_handle_retire(ls_handle_of(state), &link_class);
}

static ls_status
try_opening(const struct link *link, const char *image)
{
    struct ls_program *program;
    struct ls_jit_error error;
    if (!ls_program_open(image, strlen(image), link->target, &program, &error))
        return ls_jit_failure(&error);
    ls_program_close(program);
    return LS_OK;
}

/* An input is vetted alone, where it may lack what others define. */
static ls_status
append_text(struct link *link, const char *text)
{
    LS_TRY(ls_recode(try_opening(link, text), LS_UNRESOLVED_SYMBOL, LS_OK));
    size_t used = link->image ? strlen(link->image) : 0, more = strlen(text) + 1;
    char *longer = realloc(link->image, used + more);
    if (!longer)
        return ls_fail_no_memory();
    memcpy(longer + used, text, more);
    link->image = longer;
    return LS_OK;
}

static ls_status
add_input(struct link *link, CUjitInputType type, struct ls_link_input input)
{
    if ((unsigned)type >= CU_JIT_NUM_INPUT_TYPES)
        return ls_fail(LS_INVALID_VALUE, "%d is no type of input", (int)type);
    if (link->is_complete)
        return ls_fail(LS_INVALID_VALUE, "the link is complete");
    struct ls_jit_error error;
    char *text = ls_image_join(&input, 1, link->target, &error);
    if (!text)
        return ls_jit_failure(&error);
    ls_status status = append_text(link, text);
    free(text);
    return status;
}

/* Takes the image. An input's own options may name other logs than the link's. */
static ls_status
add_image(struct link *link, CUjitInputType type, const char *name, struct ls_image_copy image,
          const struct ls_cu_jit *jit)
{
    LS_LOCK(&link->lock);
    ls_status status = add_input(link, type, (struct ls_link_input){name, image.bytes, image.size});
    free(image.bytes);
    return ls_cu_jit_report(jit, ls_cu_jit_report(&link->jit, status));
}

ls_status
ls_cuLinkAddData_v2(CUlinkState state, CUjitInputType type, void *data, size_t size,
                    const char *name, unsigned int count, CUjit_option *options, void **values)
{
    LS_SCOPED struct link *link = NULL;
    struct ls_cu_jit jit;
    struct ls_image_copy image;
    LS_TRY(acquire(state, &link));
    LS_TRY(ls_cu_jit_begin(&jit, count, options, values));
    if (size == 0)
        return ls_fail(LS_INVALID_VALUE, "the input has no bytes");
    LS_TRY(ls_image_copy(data, size, &image));
    return add_image(link, type, name, image, &jit);
}

ls_status
ls_cuLinkAddFile_v2(CUlinkState state, CUjitInputType type, const char *path, unsigned int count,
                    CUjit_option *options, void **values)
{
    LS_SCOPED struct link *link = NULL;
    struct ls_cu_jit jit;
    struct ls_image_copy image;
    LS_TRY(acquire(state, &link));
    LS_TRY(ls_cu_jit_begin(&jit, count, options, values));
    LS_TRY(ls_image_read(path, &image));
    return add_image(link, type, path, image, &jit);
}

static ls_status
complete(struct link *link)
{
    static const char empty[] = ".version 7.0\n.target sm_80\n.address_size 64\n";
    if (link->is_complete)
        return ls_fail(LS_INVALID_HANDLE, "the link is complete");
    if (!link->image && !(link->image = strdup(empty)))
        return ls_fail_no_memory();
    /* Each input was good, so what is wrong now is between them. */
    ls_status status = try_opening(link, link->image);
    link->is_complete = status == LS_OK;
    return status == LS_UNRESOLVED_SYMBOL || status == LS_INVALID_PTX ? LS_LINK_FAILED : status;
}

ls_status
ls_cuLinkComplete(CUlinkState state, void **image, size_t *size)
{
    LS_SCOPED struct link *link = NULL;
    LS_TRY(acquire(state, &link));
    LS_REQUIRE(image);
    LS_LOCK(&link->lock);
    LS_TRY(ls_cu_jit_report(&link->jit, complete(link)));
    *image = link->image;
    if (size)
        *size = strlen(link->image) + 1;
    return LS_OK;
}
