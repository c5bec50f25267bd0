/* outside.c: sockets, memfds and EGL. */
#include "conformance/outside.h"

#include <dlfcn.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

struct control {
    alignas(struct cmsghdr) char bytes[CMSG_SPACE(sizeof(int))];
};

void
send_message(int socket, const void *bytes, size_t size, int file)
{
    struct control control = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){(void *)bytes, size}, .msg_iovlen = 1};
    if (file >= 0) {
        message.msg_control = &control;
        message.msg_controllen = sizeof control;
        struct cmsghdr *header = CMSG_FIRSTHDR(&message);
        header->cmsg_len = CMSG_LEN(sizeof file);
        header->cmsg_level = SOL_SOCKET;
        header->cmsg_type = SCM_RIGHTS;
        memcpy(CMSG_DATA(header), &file, sizeof file);
    }
    REQUIRE(sendmsg(socket, &message, MSG_NOSIGNAL) == (ssize_t)size);
}

int
receive_message(int socket, void *bytes, size_t size)
{
    struct control control = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, size},
                             .msg_iovlen = 1,
                             .msg_control = &control,
                             .msg_controllen = sizeof control};
    REQUIRE(recvmsg(socket, &message, 0) == (ssize_t)size);
    int file = -1;
    struct cmsghdr *header = CMSG_FIRSTHDR(&message);
    if (header)
        memcpy(&file, CMSG_DATA(header), sizeof file);
    return file;
}

void *
new_file(int *file)
{
    *file = memfd_create("external", MFD_CLOEXEC);
    REQUIRE(*file >= 0 && ftruncate(*file, FILE_BYTES) == 0);
    void *bytes = mmap(NULL, FILE_BYTES, PROT_READ | PROT_WRITE, MAP_SHARED, *file, 0);
    if (bytes == MAP_FAILED)
        ls_case_skip("a memfd cannot be mapped here");
    return bytes;
}

void *(*find_gl_function)(const char *name);

void
make_gl_context(void)
{
    /* The sanitizers cannot see into Mesa's threads. */
    setenv("LP_NUM_THREADS", "0", 0);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    if (!library || !(find_gl_function = dlsym(library, "eglGetProcAddress")))
        ls_case_skip("EGL is not installed");
    void *display = GL(void *, eglGetPlatformDisplay, unsigned, void *,
                       void *)(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL);
    if (!GL(unsigned, eglInitialize, void *, int *, int *)(display, NULL, NULL))
        ls_case_skip("EGL has no display without a window");
    REQUIRE(GL(unsigned, eglBindAPI, unsigned)(EGL_OPENGL_API));
    void *context = GL(void *, eglCreateContext, void *, void *, void *, int *)(display, NULL, NULL,
                                                                                &(int){EGL_NONE});
    REQUIRE(
        GL(unsigned, eglMakeCurrent, void *, void *, void *, void *)(display, NULL, NULL, context));
}

unsigned int
new_gl_buffer(const void *bytes, size_t size)
{
    unsigned int buffer = 0;
    GL(void, glCreateBuffers, int, unsigned *)(1, &buffer);
    GL(void, glNamedBufferData, unsigned, size_t, const void *, unsigned)(buffer, size, bytes,
                                                                          GL_DYNAMIC_DRAW);
    return buffer;
}

void
read_gl_buffer(unsigned int buffer, void *bytes, size_t size)
{
    GL(void, glGetNamedBufferSubData, unsigned, size_t, size_t, void *)(buffer, 0, size, bytes);
}

void
read_gl_texture(unsigned int texture, int level, void *bytes, size_t size)
{
    GL(void, glGetTextureImage, unsigned, int, unsigned, unsigned, int,
       void *)(texture, level, GL_RGBA, GL_UNSIGNED_BYTE, (int)size, bytes);
}
