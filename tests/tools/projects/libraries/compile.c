/* compile.c: compiles a kernel, with nothing but hiprtc. */
#include <hip/hiprtc.h>

#include <stdio.h>

int
main(void)
{
    hiprtcProgram program;
    hiprtcResult result = hiprtcCreateProgram(&program, "__global__ void k(uchar *x) { *x = 1; }",
                                              "k.hip", 0, NULL, NULL);
    if (result == HIPRTC_SUCCESS)
        result = hiprtcCompileProgram(program, 0, NULL);
    puts(hiprtcGetErrorString(result));
}
