/* main.c: lockstep-jit, the compiler process (see load/protocol.h). It loads LLVM once, and forks
 * a child for each request, so that requests run side by side and a crash ends only one. */
#include "jit/compiler/compiler.h"

#include <llvm-c/ErrorHandling.h>

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

static _Noreturn void
serve(int connection)
{
    ls_connection = connection;
    struct ls_writer bytes = {0};
    if (!ls_write_from_fd(&bytes, connection))
        ls_refuse(LS_JIT_NO_MEMORY, "the compiler could not read the request");

    struct ls_reader reader = ls_reader_of(&bytes);
    struct ls_request request;
    size_t size;
    const void *options = ls_read_bytes(&reader, &size);
    request.kernel = ls_read_string(&reader);
    request.library_folder = ls_read_string(&reader);
    request.module = ls_read_bytes(&reader, &request.module_size);
    if (reader.failed || size != sizeof request.options)
        ls_refuse(LS_JIT_NO_COMPILER, "the compiler is not of this build of Lockstep");
    memcpy(&request.options, options, size);

    struct ls_writer result = {0};
    ls_ir_start(request.options.describe ? LS_JIT_INVALID_IMAGE : LS_JIT_INTERNAL);
    if (request.options.describe)
        ls_describe(&request, &result);
    else
        ls_compile(&request, &result);
    ls_reply(&result);
}

/* Returns -1 once the runtime has gone. */
static int
next_connection(void)
{
    int fd = -1;
    union {
        struct cmsghdr header;
        char bytes[CMSG_SPACE(sizeof fd)];
    } rights;
    struct msghdr message = {
        .msg_iov = &(struct iovec){(char[]){0}, 1},
        .msg_iovlen = 1,
        .msg_control = &rights,
        .msg_controllen = sizeof rights,
    };
    ssize_t got;
    while ((got = recvmsg(STDIN_FILENO, &message, 0)) < 0 && errno == EINTR)
        continue;
    if (got > 0 && CMSG_FIRSTHDR(&message))
        memcpy(&fd, CMSG_DATA(&rights.header), sizeof fd);
    return fd;
}

/* LLVM recurses deeply on large kernels, and its crashes should leave no core files. */
static void
set_limits(void)
{
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0) {
        stack.rlim_cur = stack.rlim_max;
        setrlimit(RLIMIT_STACK, &stack);
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

int
main(void)
{
    struct stat input;
    if (fstat(STDIN_FILENO, &input) != 0 || !S_ISSOCK(input.st_mode)) {
        fputs("lockstep-jit is started by Lockstep's runtime, and has no use alone\n", stderr);
        return 2;
    }
    closefrom(STDERR_FILENO + 1);
    pid_t detached = fork();
    if (detached != 0)
        _exit(detached < 0);

    setsid();
    signal(SIGCHLD, SIG_IGN);
    set_limits();
    ls_codegen_start();
    for (int connection; (connection = next_connection()) >= 0; close(connection))
        if (fork() == 0) {
            close(STDIN_FILENO);
            serve(connection);
        }
    _exit(0);
}
