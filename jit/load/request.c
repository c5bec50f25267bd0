/* request.c: starts the compiler process and talks to it (see protocol.h).
 *
 * LLVM aborts on input that it dislikes, so it runs elsewhere. The process detaches itself at
 * once, so a program that waits for all its children does not wait for ours. It ends when the
 * control socket closes. */
#include "jit/load/load.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int control = -1;
static ino_t control_inode;

static ino_t
inode_of(int fd)
{
    struct stat status;
    return fstat(fd, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

/* Returns an errno value. */
static int
spawn(char *path, int input, pid_t *child)
{
    posix_spawn_file_actions_t actions;
    int failure = posix_spawn_file_actions_init(&actions);
    if (failure)
        return failure;
    /* Were it to keep our output open, a reader of that pipe would wait for it. */
    failure = posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    for (int fd = STDOUT_FILENO; fd <= STDERR_FILENO && !failure; fd++)
        failure = posix_spawn_file_actions_addopen(&actions, fd, "/dev/null", O_WRONLY, 0);
    if (!failure)
        failure = posix_spawn(child, path, &actions, NULL, (char *[]){path, NULL}, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static bool
start_compiler(struct ls_jit_error *error)
{
    char path[sizeof ls_host()->library_folder + 16];
    snprintf(path, sizeof path, "%s/lockstep-jit", ls_host()->library_folder);
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return ls_jit_fail(error, LS_JIT_NO_MEMORY, "cannot start the compiler: %m");

    pid_t child = 0;
    int status = 0, failure = spawn(path, ends[1], &child);
    close(ends[1]);
    while (!failure && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!failure && status == 0) {
        control = ends[0];
        control_inode = inode_of(control);
        return true;
    }
    close(ends[0]);
    errno = failure;
    if (failure)
        return ls_jit_fail(
            error, failure == ENOMEM || failure == EAGAIN ? LS_JIT_NO_MEMORY : LS_JIT_NO_COMPILER,
            "cannot start the compiler %s: %m", path);
    return ls_jit_fail(error, LS_JIT_NO_COMPILER,
                       "the compiler %s does not start; it needs LLVM %s: install the package %s",
                       path, LS_LLVM_VERSION, LS_LLVM_PACKAGE);
}

static bool
hand_over(int fd)
{
    /* The program may have closed our descriptor, and reused its number. */
    if (control < 0 || inode_of(control) != control_inode)
        return false;
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } rights = {.header = {CMSG_LEN(sizeof fd), SOL_SOCKET, SCM_RIGHTS}};
    memcpy(CMSG_DATA(&rights.header), &fd, sizeof fd);
    struct msghdr message = {
        .msg_iov = &(struct iovec){(char[]){0}, 1},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = sizeof rights,
    };
    while (sendmsg(control, &message, MSG_NOSIGNAL) < 0)
        if (errno != EINTR) {
            close(control);
            control = -1;
            return false;
        }
    return true;
}

static bool
connect_to_compiler(int *connection, struct ls_jit_error *error)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return ls_jit_fail(error, LS_JIT_NO_MEMORY, "cannot reach the compiler: %m");
    pthread_mutex_lock(&lock);
    bool connected = hand_over(ends[1]);
    if (!connected && start_compiler(error))
        connected =
            hand_over(ends[1]) ||
            ls_jit_fail(error, LS_JIT_NO_COMPILER,
                        "the compiler ended at once; it needs the package %s", LS_LLVM_PACKAGE);
    pthread_mutex_unlock(&lock);
    close(ends[1]);
    if (!connected)
        close(ends[0]);
    *connection = ends[0];
    return connected;
}

bool
ls_request_send(const struct ls_options *options, const char *kernel, struct ls_bytes module,
                int *connection, struct ls_jit_error *error)
{
    struct ls_writer request = {0};
    ls_write_bytes(&request, options, sizeof *options);
    ls_write_string(&request, kernel);
    ls_write_string(&request, ls_host()->library_folder);
    ls_write_bytes(&request, module.start, module.size);
    bool connected = request.failed
                         ? ls_jit_fail(error, LS_JIT_NO_MEMORY, "no memory to ask the compiler")
                         : connect_to_compiler(connection, error);
    if (connected) {
        /* A failure here shows as a missing reply. */
        ls_send_all(*connection, request.bytes, request.size);
        shutdown(*connection, SHUT_WR);
    }
    free(request.bytes);
    return connected;
}

static bool
unpack_reply(struct ls_writer *reply, const struct ls_options *options, struct ls_jit_error *error)
{
    if (reply->failed)
        return ls_jit_fail(error, LS_JIT_NO_MEMORY, "no memory for the compiler's reply");
    struct ls_reader reader = ls_reader_of(reply);
    enum ls_jit_code code = (enum ls_jit_code)ls_read_number(&reader);
    size_t size;
    const char *result = ls_read_bytes(&reader, &size);
    if (reader.failed && options->describe)
        return ls_jit_fail(error, LS_JIT_INVALID_IMAGE, "LLVM crashed on reading the module");
    if (reader.failed)
        return ls_jit_fail(error, LS_JIT_INTERNAL, "the compiler crashed or was killed");
    if (code != LS_JIT_OK)
        return ls_jit_fail(error, code, "%.*s", (int)size, result);
    memmove(reply->bytes, result, size);
    reply->size = size;
    return true;
}

bool
ls_request_finish(int connection, const struct ls_options *options, struct ls_writer *result,
                  struct ls_jit_error *error)
{
    ls_write_from_fd(result, connection);
    close(connection);
    return unpack_reply(result, options, error);
}
