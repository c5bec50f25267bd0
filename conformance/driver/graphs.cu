/* graphs.cu: the device code of the cases of conditional nodes. */

#ifdef __MUSACC__
#define cudaGraphSetConditional musaGraphSetConditional
#endif

extern "C" {

__global__ void
set_condition(unsigned long long condition, const int *value)
{
    cudaGraphSetConditional(condition, *value);
}

__global__ void
count_down(unsigned long long condition, int *turns)
{
    cudaGraphSetConditional(condition, --*turns);
}
}
