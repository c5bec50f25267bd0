/* hip_hcc.h: the name that hip_ext.h had in early HIP. */
#include <hip/hip_ext.h>
