/* workspace.h: a temporary folder in which the compiler's programs run. They run as processes of
 * their own, so the command that hipcc gives clang exists once, and a crash costs only an error. */
#ifndef LS_RTC_WORKSPACE_H
#define LS_RTC_WORKSPACE_H

#include "runtime/core/list.h"

/* Bytes from malloc. A NUL follows them, unless there are none. */
struct ls_blob {
    char *bytes;
    size_t size;
};

void ls_blob_clear(struct ls_blob *blob);
ls_status ls_blob_append(struct ls_blob *blob, const void *bytes, size_t size);
ls_status ls_blob_print(struct ls_blob *blob, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
ls_status ls_blob_append_file(struct ls_blob *blob, const char *path);

#define LS_SCOPED_BLOB __attribute__((cleanup(ls_blob_clear)))

struct ls_workspace {
    char *folder;
    struct ls_blob *log;  /* gets what the programs print */
    struct ls_list words; /* of the next command */
    bool out_of_memory;   /* in adding one of them */
};

ls_status ls_workspace_open(struct ls_workspace *space, struct ls_blob *log);

/* Removes the folder. A workspace that is zero may be closed too. */
void ls_workspace_close(struct ls_workspace *space);

#define LS_SCOPED_WORKSPACE __attribute__((cleanup(ls_workspace_close)))

ls_status ls_workspace_write(const struct ls_workspace *space, const char *name,
                             struct ls_blob contents);
ls_status ls_workspace_read(const struct ls_workspace *space, const char *name,
                            struct ls_blob *contents);

/* These add a word to the next command. The first word names the program. */
void ls_workspace_word(struct ls_workspace *space, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void ls_workspace_file(struct ls_workspace *space, const char *before, const char *name);
void ls_workspace_installed(struct ls_workspace *space, const char *path_in_prefix);
void ls_workspace_llvm(struct ls_workspace *space, const char *program);

/* Runs the command. If it fails, that is LS_COMPILATION_FAILED. What it prints to its standard
 * output goes to `output`, which may be NULL. */
ls_status ls_workspace_run(struct ls_workspace *space, struct ls_blob *output);

/* The LLVM IR of a bitcode file, as text. */
ls_status ls_workspace_disassemble(struct ls_workspace *space, const char *name,
                                   struct ls_blob *text);

/* Takes the bitcode for an architecture out of an offload bundle, or out of an archive of them. */
ls_status ls_workspace_unbundle(struct ls_workspace *space, const char *bundle, bool is_archive,
                                const char *architecture, const char *result);

#endif
