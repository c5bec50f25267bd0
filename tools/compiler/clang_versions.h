/* clang_versions.h: all that differs between clang 22 and clang 19 for the compiler driver. */
#ifndef LS_CLANG_VERSIONS_H
#define LS_CLANG_VERSIONS_H

#if LOCKSTEP_LLVM_MAJOR >= 22

#define LS_FLAGS_FOR_NO_DEVICE_PASSES                                                              \
    "-Xarch_device", "-mllvm=-opt-bisect-limit=0", "-Xarch_device",                                \
        "-mllvm=-opt-bisect-verbose=false"
#define LS_CARRIER_OF_CUDA "gfx1153"

#else

/* It would list each pass that it skips, and it refuses -Xclang for the device alone. */
#define LS_FLAGS_FOR_NO_DEVICE_PASSES "-Xarch_device", "-Wp,-disable-llvm-passes"
#define LS_CARRIER_OF_CUDA "gfx1103"

#endif

#endif
