/* dialects.c: what the compiler driver knows of each vendor. */
#include "tools/compiler/compiler.h"

static const char hipcc_usage[] =
    "Usage: hipcc [options] files...\n"
    "Compiles HIP programs for Lockstep. Files named .hip, .cu, .cpp, .cc or .cxx are HIP.\n"
    "\n"
    "  --offload-arch=LIST  the devices to compile for, such as gfx1100,gfx90a\n"
    "  --genco              write a code object for hipModuleLoad\n"
    "  -fgpu-rdc            let device code use other files' functions and variables\n"
    "  --cxxflags           print the flags for a host compiler that uses the HIP API\n"
    "  --ldflags            print the flags for a host linker\n"
    "  --version            print the versions of HIP and clang\n"
    "  --short-version      print the version of HIP\n"
    "\n"
    "All other options are clang's (see llvm/bin/clang++ --help). The default is -O3.\n";

static const char mcc_usage[] =
    "Usage: mcc [options] files...\n"
    "Compiles MUSA programs for Lockstep. Files named .mu or .cu, or given after -x musa, are "
    "MUSA.\n"
    "\n"
    "  --offload-arch=LIST  the devices to compile for: mp_31, mp_21 or mp_22\n"
    "  --cuda-device-only   write a module for muModuleLoad\n"
    "  -fgpu-rdc            let device code use other files' functions and variables\n"
    "  --cxxflags           print the flags for a host compiler that uses the MUSA API\n"
    "  --ldflags            print the flags for a host linker\n"
    "  --version            print the versions of MUSA and clang\n"
    "\n"
    "All other options are clang's (see llvm/bin/clang++ --help). The default for MUSA is -O3.\n";

static const char cc_usage[] =
    "Usage: lockstep cc [options] files...\n"
    "Compiles CUDA programs for Lockstep. Files named .cu, or given after -x cu, are CUDA.\n"
    "\n"
    "  -ptx, -fatbin, -cubin  write a module for cuModuleLoad\n"
    "  -dc, -rdc=true         let device code use other files' functions and variables\n"
    "  --cxxflags             print the flags for a host compiler that uses the CUDA API\n"
    "  --ldflags              print the flags for a host linker\n"
    "  --version              print the versions of CUDA and clang\n"
    "\n"
    "It takes nvcc's options, and all others are clang's. The default for CUDA is -O3.\n";

const struct ls_dialect ls_dialects[LS_VENDOR_COUNT] = {
    [LS_AMD] =
        {
            .maker = "an AMD",
            .compiler = "hipcc",
            .languages = "cu",
            .sources = "*.hip|*.HIP",
            .ignored = "--rocm-path=*|--hip-path=*|--rocm-device-lib-path=*|"
                       "--hip-device-lib-path=*|--hip-device-lib=*|-parallel-jobs=*|"
                       "-use-staticlib|-use-sharedlib",
            .libraries = "--hip-link|-lamdhip64|*libamdhip64.so*",
            .header_folder = "include",
            .library_folder = "lib",
            .prelude = "hip/detail/prelude.h",
            .runtime = "amdhip64",
            .usage = hipcc_usage,
        },
    [LS_MOORE_THREADS] =
        {
            .maker = "a Moore Threads",
            .compiler = "mcc",
            .languages = "musa|cu|cuda",
            .sources = "*.mu|*.muh|*.MU",
            /* What goes to LLVM is meant for the vendor's code generator. */
            .ignored = "-mtgpu|-Od[0-9]|-mathx-*|-fmusa-*|--musa-path=*|--cuda-path=*|-mllvm|-"
                       "mllvm=*|-lmusart_static",
            .libraries = "-lmusa|-lmusart|-lmtrtc|*libmusa.so*|*libmusart.so*",
            .header_folder = "include/musa",
            .library_folder = "lib",
            .prelude = "musa_language/prelude.h",
            .runtime = "musart",
            .architecture_macro = "__MUSA_ARCH__",
            .usage = mcc_usage,
        },
    [LS_NVIDIA] =
        {
            .maker = "an NVIDIA",
            .compiler = "lockstep cc",
            .languages = "cu|cuda",
            .sources = "*.cu|*.CU",
            .ignored = "--cuda-path=*|-lcudart_static|-lcudadevrt",
            .libraries = "-lcuda|-lcudart",
            .header_folder = "include/cuda",
            .library_folder = "lib/cuda",
            .prelude = "cuda_language/prelude.h",
            .runtime = "cudart",
            .usage = cc_usage,
        },
};
