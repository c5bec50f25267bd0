/* vendor.c: the one file that is compiled for each library. */
#include "runtime/driver/driver.h"

const enum ls_vendor ls_cu_vendor = LS_VENDOR;
