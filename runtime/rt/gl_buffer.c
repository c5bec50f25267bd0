/* gl_buffer.c: the first form of OpenGL interop, which names a buffer and not its resource. */
#include "runtime/rt/rt.h"

#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static struct registration {
    CUcontext context;
    unsigned buffer;
    CUgraphicsResource resource;
    struct registration *next;
} *registrations;

/* The link to the buffer's registration in the current context, or the one at the end. */
static struct registration **
link_of(unsigned buffer)
{
    CUcontext context = ls_rt_context();
    struct registration **link = &registrations;
    while (*link && ((*link)->buffer != buffer || (*link)->context != context))
        link = &(*link)->next;
    return link;
}

static cudaError_t
resource_of(unsigned buffer, CUgraphicsResource *resource)
{
    const struct registration *found = *link_of(buffer);
    if (!found)
        return ls_rt_fail(cudaErrorInvalidResourceHandle, "buffer %u is not registered", buffer);
    *resource = found->resource;
    return cudaSuccess;
}

static void
forget(unsigned buffer)
{
    struct registration **link = link_of(buffer), *found = *link;
    if (found)
        *link = found->next;
    free(found);
}

/* A registration that a reset has ended, or that was for an earlier buffer, gives way. */
cudaError_t
ls_cudaGLRegisterBufferObject(unsigned int buffer)
{
    LS_LOCK(&lock);
    CUgraphicsResource resource;
    if (resource_of(buffer, &resource) == cudaSuccess)
        cuGraphicsUnregisterResource(resource);
    forget(buffer);
    LS_RT_TRY(cuGraphicsGLRegisterBuffer(&resource, buffer, CU_GRAPHICS_REGISTER_FLAGS_NONE));
    struct registration *added = malloc(sizeof *added);
    if (!added) {
        cuGraphicsUnregisterResource(resource);
        return ls_rt_fail(cudaErrorMemoryAllocation, "the host is out of memory");
    }
    *added = (struct registration){ls_rt_context(), buffer, resource, registrations};
    registrations = added;
    return cudaSuccess;
}

cudaError_t
ls_cudaGLUnregisterBufferObject(unsigned int buffer)
{
    LS_LOCK(&lock);
    CUgraphicsResource resource;
    LS_RT_TRY(resource_of(buffer, &resource));
    forget(buffer);
    return ls_rt_from(cuGraphicsUnregisterResource(resource));
}

cudaError_t
ls_cudaGLSetBufferObjectMapFlags(unsigned int buffer, unsigned int flags)
{
    LS_LOCK(&lock);
    CUgraphicsResource resource;
    LS_RT_TRY(resource_of(buffer, &resource));
    return ls_rt_from(cuGraphicsResourceSetMapFlags_v2(resource, flags));
}

cudaError_t
ls_cudaGLMapBufferObjectAsync(void **pointer, unsigned int buffer, cudaStream_t stream)
{
    LS_RT_REQUIRE(pointer);
    LS_LOCK(&lock);
    CUgraphicsResource resource;
    LS_RT_TRY(resource_of(buffer, &resource));
    LS_RT_TRY(cuGraphicsMapResources(1, &resource, stream));
    return ls_rt_from(
        cuGraphicsResourceGetMappedPointer_v2((CUdeviceptr *)pointer, &(size_t){0}, resource));
}

cudaError_t
ls_cudaGLUnmapBufferObjectAsync(unsigned int buffer, cudaStream_t stream)
{
    LS_LOCK(&lock);
    CUgraphicsResource resource;
    LS_RT_TRY(resource_of(buffer, &resource));
    return ls_rt_from(cuGraphicsUnmapResources(1, &resource, stream));
}
