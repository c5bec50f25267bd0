/* wire.h: the byte format of requests, replies and cache entries. Both ends are the same build on
 * the same machine, so numbers are stored as they lie in memory. */
#ifndef LS_WIRE_H
#define LS_WIRE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* `failed` is sticky, so a run of calls needs one check at its end. */
struct ls_writer {
    char *bytes;
    size_t size, capacity;
    bool failed;
};

struct ls_reader {
    const char *next, *end;
    bool failed;
};

void ls_write_raw(struct ls_writer *writer, const void *bytes, size_t size);
void ls_write_number(struct ls_writer *writer, uint64_t number);
void ls_write_bytes(struct ls_writer *writer, const void *bytes, size_t size);
void ls_write_string(struct ls_writer *writer, const char *string);

/* Results point into the input. After a failure they are 0 or empty. */
uint64_t ls_read_number(struct ls_reader *reader);
const void *ls_read_bytes(struct ls_reader *reader, size_t *size);
const char *ls_read_string(struct ls_reader *reader);
/* The length of a list, which cannot have more items than there are bytes left. */
uint32_t ls_read_count(struct ls_reader *reader);

static inline struct ls_reader
ls_reader_of(const struct ls_writer *writer)
{
    return (struct ls_reader){writer->bytes, writer->bytes + writer->size, false};
}

/* Appends all that is left of a file or socket. */
bool ls_write_from_fd(struct ls_writer *writer, int fd);
bool ls_write_from_file(struct ls_writer *writer, const char *path);
/* Sends everything, and raises no SIGPIPE. */
bool ls_send_all(int socket, const void *bytes, size_t size);

#endif
