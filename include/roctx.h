/* roctx.h: the older place of <roctracer/roctx.h>. */
#include <roctracer/roctx.h>
