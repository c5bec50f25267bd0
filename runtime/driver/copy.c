/* copy.c: the calls that make one copy. */
#include "runtime/core/side.h"
#include "runtime/driver/location.h"
#include "runtime/driver/transfer.h"

#include <string.h>

/* Rows. */

/* One end of a row. */
struct end {
    struct ls_side side;
    bool is_device; /* the call's name says that it is not pageable */
};

static struct end
on_host(const void *pointer)
{
    return (struct end){.side.memory = pointer};
}

static struct end
anywhere(CUdeviceptr address)
{
    return on_host(ls_cu_pointer(address));
}

static struct end
on_device(CUdeviceptr address)
{
    return (struct end){.side.memory = ls_cu_pointer(address), .is_device = true};
}

/* The bytes must lie in the array's first row. */
static struct end
in_array(CUarray array, size_t offset)
{
    return (struct end){.side = {array, .origin.width = offset}};
}

static ls_status
row_command(const struct ls_device *device, struct end to, struct end from, size_t bytes,
            struct ls_command *command)
{
    struct ls_copy row = {.extent = {bytes, 1, 1}};
    LS_TRY(ls_sides_place(to.side, from.side, &row));
    LS_TRY(ls_copy_command(device, &row, command));
    return ls_copy_check_direction(command, to.is_device, from.is_device);
}

static ls_status
copy_now(struct end to, struct end from, size_t bytes)
{
    LS_SUBMIT_TRANSFER(row_command(device, to, from, bytes, &command), NULL, LS_CALL_BLOCKING);
}

static ls_status
copy_later(struct end to, struct end from, size_t bytes, CUstream stream)
{
    LS_SUBMIT_TRANSFER(row_command(device, to, from, bytes, &command), stream, LS_CALL_ASYNC);
}

ls_status
ls_cuMemcpy(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return copy_now(anywhere(to), anywhere(from), bytes);
}

ls_status
ls_cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return copy_later(anywhere(to), anywhere(from), bytes, stream);
}

ls_status
ls_cuMemcpyHtoD_v2(CUdeviceptr to, const void *from, size_t bytes)
{
    return copy_now(on_device(to), on_host(from), bytes);
}

ls_status
ls_cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void *from, size_t bytes, CUstream stream)
{
    return copy_later(on_device(to), on_host(from), bytes, stream);
}

ls_status
ls_cuMemcpyDtoH_v2(void *to, CUdeviceptr from, size_t bytes)
{
    return copy_now(on_host(to), on_device(from), bytes);
}

ls_status
ls_cuMemcpyDtoHAsync_v2(void *to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return copy_later(on_host(to), on_device(from), bytes, stream);
}

ls_status
ls_cuMemcpyDtoD_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return copy_now(on_device(to), on_device(from), bytes);
}

ls_status
ls_cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return copy_later(on_device(to), on_device(from), bytes, stream);
}

ls_status
ls_cuMemcpyHtoA_v2(CUarray to, size_t to_offset, const void *from, size_t bytes)
{
    return copy_now(in_array(to, to_offset), on_host(from), bytes);
}

ls_status
ls_cuMemcpyHtoAAsync_v2(CUarray to, size_t to_offset, const void *from, size_t bytes,
                        CUstream stream)
{
    return copy_later(in_array(to, to_offset), on_host(from), bytes, stream);
}

ls_status
ls_cuMemcpyAtoH_v2(void *to, CUarray from, size_t from_offset, size_t bytes)
{
    return copy_now(on_host(to), in_array(from, from_offset), bytes);
}

ls_status
ls_cuMemcpyAtoHAsync_v2(void *to, CUarray from, size_t from_offset, size_t bytes, CUstream stream)
{
    return copy_later(on_host(to), in_array(from, from_offset), bytes, stream);
}

ls_status
ls_cuMemcpyDtoA_v2(CUarray to, size_t to_offset, CUdeviceptr from, size_t bytes)
{
    return copy_now(in_array(to, to_offset), on_device(from), bytes);
}

ls_status
ls_cuMemcpyAtoD_v2(CUdeviceptr to, CUarray from, size_t from_offset, size_t bytes)
{
    return copy_now(on_device(to), in_array(from, from_offset), bytes);
}

ls_status
ls_cuMemcpyAtoA_v2(CUarray to, size_t to_offset, CUarray from, size_t from_offset, size_t bytes)
{
    return copy_now(in_array(to, to_offset), in_array(from, from_offset), bytes);
}

ls_status
ls_cuMemoryTransfer(CUdeviceptr to, CUdeviceptr from, size_t bytes)
{
    return copy_now(on_device(to), on_device(from), bytes);
}

ls_status
ls_cuMemoryTransferAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    return copy_later(on_device(to), on_device(from), bytes, stream);
}

/* Addresses tell whose memory it is, so the copies between peers ignore their contexts. */

ls_status
ls_cuMemcpyPeer(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                size_t bytes)
{
    (void)to_context;
    (void)from_context;
    return ls_cuMemcpyDtoD_v2(to, from, bytes);
}

ls_status
ls_cuMemcpyPeerAsync(CUdeviceptr to, CUcontext to_context, CUdeviceptr from, CUcontext from_context,
                     size_t bytes, CUstream stream)
{
    (void)to_context;
    (void)from_context;
    return ls_cuMemcpyDtoDAsync_v2(to, from, bytes, stream);
}

/* Boxes. */

static ls_status
copy_3d(const CUDA_MEMCPY3D *copy, CUstream stream, enum ls_call_style style)
{
    LS_SUBMIT_TRANSFER(ls_cu_copy_command(device, copy, &command), stream, style);
}

static ls_status
copy_2d(const CUDA_MEMCPY2D *copy, CUstream stream, enum ls_call_style style)
{
    LS_REQUIRE(copy);
    CUDA_MEMCPY3D box = LS_COPY_2D_AS_3D(copy);
    return copy_3d(&box, stream, style);
}

_Static_assert(sizeof(CUDA_MEMCPY3D_PEER) == sizeof(CUDA_MEMCPY3D),
               "the contexts stand where the other struct has reserved fields");

static ls_status
copy_3d_peer(const CUDA_MEMCPY3D_PEER *copy, CUstream stream, enum ls_call_style style)
{
    LS_REQUIRE(copy);
    CUDA_MEMCPY3D box;
    memcpy(&box, copy, sizeof box);
    return copy_3d(&box, stream, style);
}

ls_status
ls_cuMemcpy2D_v2(const CUDA_MEMCPY2D *copy)
{
    return copy_2d(copy, NULL, LS_CALL_BLOCKING);
}

ls_status
ls_cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D *copy, CUstream stream)
{
    return copy_2d(copy, stream, LS_CALL_ASYNC);
}

ls_status
ls_cuMemcpy2DUnaligned_v2(const CUDA_MEMCPY2D *copy)
{
    return copy_2d(copy, NULL, LS_CALL_BLOCKING);
}

ls_status
ls_cuMemcpy3D_v2(const CUDA_MEMCPY3D *copy)
{
    return copy_3d(copy, NULL, LS_CALL_BLOCKING);
}

ls_status
ls_cuMemcpy3DAsync_v2(const CUDA_MEMCPY3D *copy, CUstream stream)
{
    return copy_3d(copy, stream, LS_CALL_ASYNC);
}

ls_status
ls_cuMemcpy3DPeer(const CUDA_MEMCPY3D_PEER *copy)
{
    return copy_3d_peer(copy, NULL, LS_CALL_BLOCKING);
}

ls_status
ls_cuMemcpy3DPeerAsync(const CUDA_MEMCPY3D_PEER *copy, CUstream stream)
{
    return copy_3d_peer(copy, stream, LS_CALL_ASYNC);
}
