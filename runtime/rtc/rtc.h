/* rtc.h: compiling and linking device code while the program runs, for any vendor's names.
 *
 * Different programs and links may be used by different threads at once. */
#ifndef LS_RTC_H
#define LS_RTC_H

#include "base/profile.h"
#include "runtime/core/object.h"
#include "runtime/rtc/workspace.h"

struct ls_rtc_text {
    const char *name, *contents;
};

struct ls_rtc_headers {
    int count;
    const char *const *names, *const *contents;
};

/* What is a vendor's own in a compilation. */
struct ls_rtc_request {
    enum ls_vendor vendor;
    const char *const *options;
    size_t option_count;
    const char *architecture; /* NULL for that of the current device */
    bool relocatable;         /* make bitcode for a link, and no code object */
};

enum ls_rtc_result { LS_RTC_LOG, LS_RTC_CODE, LS_RTC_BITCODE, LS_RTC_RESULT_COUNT };

/* All text is copied. */
ls_status ls_rtc_create(struct ls_rtc_text source, struct ls_rtc_headers headers,
                        ls_handle *handle);
ls_status ls_rtc_destroy(ls_handle handle);

/* An expression names a kernel or a variable, with or without "&". Once the program is compiled,
 * adding one is LS_ILLEGAL_STATE; before that, asking for its symbol is LS_NOT_READY. */
ls_status ls_rtc_add_name(ls_handle handle, const char *expression);
ls_status ls_rtc_symbol(ls_handle handle, const char *expression, const char **symbol);

/* The log explains any failure. */
ls_status ls_rtc_compile(ls_handle handle, const struct ls_rtc_request *request);

/* The bytes stay the program's. */
ls_status ls_rtc_result(ls_handle handle, enum ls_rtc_result which, struct ls_blob *result);

/* Where a link writes what it has to say. Either may be empty. */
struct ls_link_logs {
    struct ls_blob on_success, on_failure;
};

ls_status ls_link_create(struct ls_link_logs logs, ls_handle *handle);
ls_status ls_link_destroy(ls_handle handle);

/* An input is bitcode, an offload bundle of it, or an archive of such bundles. */
ls_status ls_link_add(ls_handle handle, const void *bytes, size_t size);
ls_status ls_link_add_file(ls_handle handle, const char *path);

/* The code object stays the link's. */
ls_status ls_link_complete(ls_handle handle, struct ls_blob *code);

#endif
