/* sharing_test.c: an IPC handle opens for the exporter's user, and for no other, root included. */
#include <criterion/criterion.h>
#include <hip/hip_runtime_api.h>

#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROOT = 0, NOBODY = 65534, BROKEN = 255 };

/* A change of user hides a process's files, which one that began as that user does not. */
static bool
become(uid_t user)
{
    return setuid(user) == 0 && prctl(PR_SET_DUMPABLE, 1) == 0;
}

static _Noreturn void
export_as(uid_t user, int socket)
{
    void *memory;
    hipIpcMemHandle_t handle;
    if (become(user) && hipMalloc(&memory, 4) == hipSuccess &&
        hipIpcGetMemHandle(&handle, memory) == hipSuccess &&
        send(socket, &handle, sizeof handle, 0) > 0)
        recv(socket, &handle, 1, 0);
    _exit(0);
}

static _Noreturn void
import_as(uid_t user, int socket)
{
    void *memory;
    hipIpcMemHandle_t handle;
    if (!become(user) || recv(socket, &handle, sizeof handle, MSG_WAITALL) != sizeof handle)
        _exit(BROKEN);
    _exit((int)hipIpcOpenMemHandle(&memory, handle, hipIpcMemLazyEnablePeerAccess));
}

static int
code_of_import(uid_t exporter, uid_t importer)
{
    int ends[2], status = 0;
    pid_t children[2];
    cr_assert_eq(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    for (int i = 0; i < 2; i++)
        if ((children[i] = fork()) == 0) {
            close(ends[!i]);
            (i ? import_as : export_as)(i ? importer : exporter, ends[i]);
        }
    close(ends[0]);
    close(ends[1]);
    waitpid(children[0], NULL, 0);
    waitpid(children[1], &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : BROKEN;
}

Test(sharing, a_handle_opens_only_for_the_same_user, .timeout = 60)
{
    if (geteuid() != ROOT)
        cr_skip_test("only root can be two users");
    cr_expect_eq(code_of_import(NOBODY, NOBODY), hipSuccess);
    cr_expect_eq(code_of_import(ROOT, NOBODY), hipErrorInvalidDevicePointer);
    cr_expect_eq(code_of_import(NOBODY, ROOT), hipErrorInvalidDevicePointer);
}
