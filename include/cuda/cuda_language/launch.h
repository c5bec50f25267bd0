/* launch.h: makes <<<>>> and the constructors that clang writes call this vendor's runtime. Clang
 * insists on HIP's names, so the assembler is told that they stand for others. */
#ifndef LS_CUDA_LANGUAGE_LAUNCH_H
#define LS_CUDA_LANGUAGE_LAUNCH_H

extern "C" {
int __hipPushCallConfiguration(dim3 grid, dim3 block, __SIZE_TYPE__ shared_bytes = 0,
                               struct CUstream_st *stream = 0);
int hipLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments,
                    __SIZE_TYPE__ shared_bytes, struct CUstream_st *stream);
}

#define __LS_STANDS_FOR(emitted, meant) asm(".set " #emitted ", " #meant);

__LS_STANDS_FOR(__hipRegisterFatBinary, __cudaRegisterFatBinary)
__LS_STANDS_FOR(__hipUnregisterFatBinary, __cudaUnregisterFatBinary)
__LS_STANDS_FOR(__hipRegisterFunction, __cudaRegisterFunction)
__LS_STANDS_FOR(__hipRegisterVar, __cudaRegisterVar)
__LS_STANDS_FOR(__hipRegisterManagedVar, __cudaRegisterManagedPointer)
__LS_STANDS_FOR(__hipPushCallConfiguration, __cudaPushCallConfiguration)
__LS_STANDS_FOR(__hipPopCallConfiguration, __cudaPopCallConfiguration)
#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
__LS_STANDS_FOR(hipLaunchKernel, cudaLaunchKernel_ptsz)
#else
__LS_STANDS_FOR(hipLaunchKernel, cudaLaunchKernel)
#endif

#undef __LS_STANDS_FOR

#endif
