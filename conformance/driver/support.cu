/* support.cu: the kernels of support.c. */

extern "C" __global__ void
append_digit(int *number, int digit)
{
    *number = *number * 10 + digit;
}
