/* print_values.c: prints a C file that asserts the value of each enumerator, and the size of each
 * type, in Lockstep's headers. Compiled against a vendor's headers, that file fails once for each
 * that we inferred wrongly. pack.py writes the lists that LS_NAMES names. */
#include <stdio.h>

#define VALUE(expression)                                                                          \
    printf("_Static_assert((%s) == %lld, \"%s is %lld in Lockstep\");\n", #expression,             \
           (long long)(expression), #expression, (long long)(expression));

int
main(void)
{
#ifdef LS_NAMES
#include LS_NAMES
#endif
    return ferror(stdout) || fflush(stdout) != 0;
}
