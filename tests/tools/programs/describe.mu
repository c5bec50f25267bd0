// Prints how each pass was compiled, and how many lanes a warp has. It includes nothing.
#if !defined(__MUSACC__) || !defined(__MUSA__) || defined(__CUDACC__) || defined(__CUDA_ARCH__) || \
    defined(__HIPCC__)
#error "the macros are not those of mcc"
#endif

__global__ void
describe()
{
#ifdef __MUSA_ARCH__
    const int lanes = __syncthreads_count(__lane_id() == threadIdx.x);
    if (threadIdx.x == 0)
        printf("%d macro %d lanes %d\n", __MUSA_ARCH__, warpSize, lanes);
#endif
}

int
main()
{
    describe<<<1, 2048>>>(); // refused, for the log
    describe<<<1, 256>>>();
    return musaDeviceSynchronize();
}
