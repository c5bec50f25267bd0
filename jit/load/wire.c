/* wire.c: see wire.h. Every item is padded to 8 bytes, so that arrays can be read in place. */
#include "jit/load/wire.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static bool
reserve(struct ls_writer *writer, size_t more)
{
    if (writer->failed)
        return false;
    if (writer->capacity - writer->size >= more)
        return true;
    size_t capacity = 2 * writer->capacity + more;
    char *bytes = realloc(writer->bytes, capacity);
    if (!bytes) {
        writer->failed = true;
        return false;
    }
    writer->bytes = bytes;
    writer->capacity = capacity;
    return true;
}

void
ls_write_raw(struct ls_writer *writer, const void *bytes, size_t size)
{
    if (size == 0 || !reserve(writer, size))
        return;
    memcpy(writer->bytes + writer->size, bytes, size);
    writer->size += size;
}

void
ls_write_number(struct ls_writer *writer, uint64_t number)
{
    ls_write_raw(writer, &number, sizeof number);
}

void
ls_write_bytes(struct ls_writer *writer, const void *bytes, size_t size)
{
    static const char padding[8];
    ls_write_number(writer, size);
    ls_write_raw(writer, bytes, size);
    ls_write_raw(writer, padding, -size % 8);
}

void
ls_write_string(struct ls_writer *writer, const char *string)
{
    ls_write_bytes(writer, string, strlen(string) + 1);
}

static const char *
take(struct ls_reader *reader, size_t size)
{
    size_t left = (size_t)(reader->end - reader->next), padding = -size % 8;
    if (reader->failed || size > left || padding > left - size) {
        reader->failed = true;
        return NULL;
    }
    const char *start = reader->next;
    reader->next += size + padding;
    return start;
}

uint64_t
ls_read_number(struct ls_reader *reader)
{
    uint64_t number = 0;
    const char *bytes = take(reader, sizeof number);
    if (bytes)
        memcpy(&number, bytes, sizeof number);
    return number;
}

const void *
ls_read_bytes(struct ls_reader *reader, size_t *size)
{
    *size = ls_read_number(reader);
    const char *bytes = take(reader, *size);
    if (!bytes)
        *size = 0;
    return bytes ? bytes : "";
}

const char *
ls_read_string(struct ls_reader *reader)
{
    size_t size;
    const char *string = ls_read_bytes(reader, &size);
    if (size > 0 && string[size - 1] == '\0')
        return string;
    reader->failed = true;
    return "";
}

uint32_t
ls_read_count(struct ls_reader *reader)
{
    uint64_t count = ls_read_number(reader);
    if (count <= (uint64_t)(reader->end - reader->next) && count <= UINT32_MAX)
        return (uint32_t)count;
    reader->failed = true;
    return 0;
}

bool
ls_write_from_fd(struct ls_writer *writer, int fd)
{
    while (reserve(writer, 16384)) {
        ssize_t got = read(fd, writer->bytes + writer->size, writer->capacity - writer->size);
        if (got == 0)
            return true;
        if (got > 0)
            writer->size += (size_t)got;
        else if (errno != EINTR)
            break;
    }
    return false;
}

bool
ls_write_from_file(struct ls_writer *writer, const char *path)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool whole = ls_write_from_fd(writer, fd);
    close(fd);
    return whole;
}

bool
ls_send_all(int socket, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t sent = send(socket, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent >= 0)
            done += (size_t)sent;
        else if (errno != EINTR)
            return false;
    }
    return true;
}
