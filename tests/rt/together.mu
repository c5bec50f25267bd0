/* together.mu: HIP and MUSA in one process have the same device, memory and streams. */
#include <musa_runtime.h>

#include <cstdio>

extern "C" int *hip_number();
extern "C" bool hip_append(int *number, int digit, void *stream);

static __global__ void
append_in_musa(int *number, int digit)
{
    *number = *number * 10 + digit;
}

int
main()
{
    int *number = hip_number(), result = 0;
    musaStream_t stream;
    musaStreamCreate(&stream);
    musaMemsetAsync(number, 0, sizeof *number, stream);
    append_in_musa<<<1, 1, 0, stream>>>(number, 1);
    bool launched = hip_append(number, 2, stream);
    append_in_musa<<<1, 1, 0, stream>>>(number, 3);
    musaMemcpy(&result, number, sizeof result, musaMemcpyDeviceToHost);
    printf("%d %d %s\n", launched, result, musaGetErrorName(musaGetLastError()));
}
