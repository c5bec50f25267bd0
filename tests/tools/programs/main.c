/* Prints the result of caller.hip. `class` would not compile if this were taken for C++. */
#include <stdio.h>

int compute(void);

int
main(void)
{
    int class = compute();
    printf("%d\n", class);
    return 0;
}
