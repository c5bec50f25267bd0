/* link.c: joins relocatable bitcode into a code object. */
#include "base/util.h"
#include "runtime/core/device.h"
#include "runtime/rtc/rtc.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_NAME_SIZE = 32 };

struct link {
    struct ls_object object;
    pthread_mutex_t lock;
    struct ls_link_logs logs;
    struct ls_list inputs; /* of blobs */
    struct ls_blob code;
};

static void
finish_link(void *object)
{
    struct link *link = object;
    for (size_t i = 0; i < link->inputs.count; i++) {
        ls_blob_clear(link->inputs.items[i]);
        free(link->inputs.items[i]);
    }
    ls_list_clear(&link->inputs);
    ls_blob_clear(&link->code);
    pthread_mutex_destroy(&link->lock);
}

static const struct ls_class link_class = {"link", finish_link};

ls_status
ls_link_create(struct ls_link_logs logs, ls_handle *handle)
{
    LS_SCOPED struct link *link = ls_object_create(&link_class, sizeof *link);
    if (!link)
        return ls_fail_no_memory();
    pthread_mutex_init(&link->lock, NULL);
    link->logs = logs;
    return ls_handle_publish(link, handle);
}

ls_status
ls_link_destroy(ls_handle handle)
{
    return ls_handle_retire(handle, &link_class);
}

ls_status
ls_link_add(ls_handle handle, const void *bytes, size_t size)
{
    if (!bytes || !size)
        return ls_fail(LS_INVALID_VALUE, "the input is empty");
    LS_SCOPED struct link *link = NULL;
    LS_TRY(ls_handle_acquire(handle, &link_class, &link));
    LS_LOCK(&link->lock);
    LS_TRY(ls_list_reserve(&link->inputs, 1));
    struct ls_blob *input = calloc(1, sizeof *input);
    if (!input || ls_blob_append(input, bytes, size) != LS_OK) {
        free(input);
        return ls_fail_no_memory();
    }
    return ls_list_append(&link->inputs, input);
}

ls_status
ls_link_add_file(ls_handle handle, const char *path)
{
    LS_REQUIRE(path);
    LS_SCOPED struct link *link = NULL;
    LS_SCOPED_BLOB struct ls_blob contents = {0};
    LS_TRY(ls_handle_acquire(handle, &link_class, &link));
    LS_TRY(ls_blob_append_file(&contents, path));
    return ls_link_add(handle, contents.bytes, contents.size);
}

/* Linking. */

static const char *
input_name(char name[FILE_NAME_SIZE], size_t index)
{
    snprintf(name, FILE_NAME_SIZE, "input-%zu", index);
    return name;
}

static ls_status
write_bitcode(struct ls_workspace *space, struct ls_blob input, const char *name)
{
    if (ls_starts_with(input.bytes, "BC"))
        return ls_workspace_write(space, name, input);
    struct ls_device *device;
    LS_TRY(ls_device_current(&device));
    LS_TRY(ls_workspace_write(space, "bundle", input));
    return ls_workspace_unbundle(space, "bundle", ls_starts_with(input.bytes, "!<arch>"),
                                 device->profiles[LS_AMD]->architecture, name);
}

static bool
lists_name(const char *lines, const char *name, size_t length)
{
    for (const char *line = lines; line && *line; line += strcspn(line, "\n") + 1)
        if (strncmp(line, name, length) == 0 && line[length] == '\n')
            return true;
    return false;
}

/* Names with two underscores are the implementation's, and are judged when a kernel is loaded. */
static ls_status
check_declarations(struct ls_workspace *space, const char *ir)
{
    LS_SCOPED_BLOB struct ls_blob provided = {0};
    ls_workspace_llvm(space, "llvm-nm");
    ls_workspace_word(space, "-jU");
    ls_workspace_installed(space, "lib/lockstep/devlib.bc");
    LS_TRY(ls_workspace_run(space, &provided));
    for (const char *at = ir; (at = strstr(at, "\ndeclare ")) && (at = strchr(at, '@'));) {
        size_t length = strcspn(++at, "(");
        if (!ls_starts_with(at, "llvm.") && !ls_starts_with(at, "__") &&
            !lists_name(provided.bytes, at, length))
            return ls_fail(LS_UNRESOLVED_SYMBOL, "undefined symbol: %.*s", (int)length, at);
    }
    return LS_OK;
}

static ls_status
join(struct link *link, struct ls_blob *log)
{
    if (link->inputs.count == 0)
        return ls_fail(LS_INVALID_VALUE, "the link has no input");
    LS_SCOPED_WORKSPACE struct ls_workspace space = {0};
    char name[FILE_NAME_SIZE];
    LS_TRY(ls_workspace_open(&space, log));
    for (size_t i = 0; i < link->inputs.count; i++)
        LS_TRY(
            write_bitcode(&space, *(struct ls_blob *)link->inputs.items[i], input_name(name, i)));

    ls_workspace_llvm(&space, "llvm-link");
    ls_workspace_file(&space, "-o=", "result");
    for (size_t i = 0; i < link->inputs.count; i++)
        ls_workspace_file(&space, "", input_name(name, i));
    LS_TRY(ls_workspace_run(&space, NULL));

    LS_SCOPED_BLOB struct ls_blob ir = {0};
    LS_TRY(ls_workspace_disassemble(&space, "result", &ir));
    LS_TRY(check_declarations(&space, ir.bytes));
    ls_blob_clear(&link->code);
    return ls_workspace_read(&space, "result", &link->code);
}

ls_status
ls_link_complete(ls_handle handle, struct ls_blob *code)
{
    LS_SCOPED struct link *link = NULL;
    LS_SCOPED_BLOB struct ls_blob log = {0};
    LS_TRY(ls_handle_acquire(handle, &link_class, &link));
    LS_LOCK(&link->lock);
    ls_status status = join(link, &log);
    if (status != LS_OK)
        ls_blob_print(&log, "error: %s\n", ls_reason());
    struct ls_blob buffer = status == LS_OK ? link->logs.on_success : link->logs.on_failure;
    if (buffer.bytes)
        snprintf(buffer.bytes, buffer.size, "%s", log.size ? log.bytes : "");
    *code = link->code;
    return status == LS_OK || status == LS_NO_MEMORY ? status : LS_LINK_FAILED;
}
