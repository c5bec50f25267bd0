// A kernel for load_module.c. It needs no header, so that stock clang can make AMD code of it.
extern "C" __attribute__((global)) void
answer(int *result)
{
    *result = 42;
}
