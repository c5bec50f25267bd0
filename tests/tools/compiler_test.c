/* compiler_test.c: hipcc, from source to a program's output. */
#include "tests/tools/shell.h"

TestSuite(hipcc, .init = enter_scratch_folder, .fini = leave_scratch_folder);

#define BUILD_LOADER                                                                               \
    "$CC \"$PROGRAMS/load_module.c\" $(hipcc --cxxflags) $(hipcc --ldflags) -o load"

Test(hipcc, builds_silently_for_the_default_device_and_optimises)
{
    expect_output(succeeds("hipcc -Wall -Wextra \"$PROGRAMS/describe.hip\" -o app && ./app"),
                  "gfx1100 macro 32 lanes 32\nhost optimised macro 32\n");
}

Test(hipcc, builds_without_optimisation_and_with_debug_information)
{
    expect_output(
        succeeds("hipcc -O0 -g --offload-arch=gfx90a:xnack- -c \"$PROGRAMS/describe.hip\" &&"
                 "hipcc -O0 -g describe.o -o app && ./app"),
        "gfx90a macro 64 lanes 64\nhost plain macro 64\n");
}

Test(hipcc, gives_each_target_its_own_warp_size)
{
    succeeds("hipcc --offload-arch=gfx942,gfx1100 \"$PROGRAMS/describe.hip\" -o app");
    expect_output(succeeds("LOCKSTEP_DEVICES=gfx942 ./app"), "gfx942 macro 64 lanes 64\n*");
    expect_output(succeeds("LOCKSTEP_DEVICES=gfx1100 ./app"), "gfx1100 macro 32 lanes 32\n*");
}

Test(hipcc, keeps_two_hundred_kernels_apart)
{
    expect_output(succeeds("hipcc \"$PROGRAMS/many_kernels.hip\" -o app && ./app"), "200 right\n");
}

Test(hipcc, links_device_code_from_sources_objects_and_libraries)
{
    succeeds("cp \"$PROGRAMS\"/calle*.hip \"$PROGRAMS/main.c\" . &&"
             "hipcc -fgpu-rdc -fPIC --offload-arch=gfx90a -c caller.hip callee.hip &&"
             "ar rc libcallee.a callee.o");
    /* No link names the architecture, and the objects' is not the default. */
    static const char *const links[] = {
        "hipcc -fgpu-rdc main.c caller.o callee.o -o app",
        "hipcc -fgpu-rdc main.c caller.o libcallee.a -o app",
        "hipcc -fgpu-rdc main.c caller.o -L. -lcallee -o app",
        "hipcc -fgpu-rdc -shared caller.o callee.o -o libboth.so && $CC main.c ./libboth.so -o app",
        ("hipcc -fgpu-rdc --emit-static-lib caller.o callee.o -o whole.a &&"
         "$CC main.c whole.a $(hipcc --ldflags) -o app"),
        "hipcc -fgpu-rdc caller.hip main.c callee.o -o app",
    };
    for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
        expect_output(succeeds(links[i]), "");
        expect_output(succeeds("./app && rm app"), "42\n");
    }
}

Test(hipcc, leaves_an_unresolved_device_symbol_to_be_named)
{
    expect_output(succeeds("hipcc \"$PROGRAMS/caller.hip\" \"$PROGRAMS/main.c\" -o app && ./app"),
                  "*caller.hip:10:*undefined device symbol*\n-1\n");
}

Test(hipcc, writes_each_kind_of_code_object)
{
    succeeds(BUILD_LOADER " && cp \"$PROGRAMS/module.hip\" m.cc");
    expect_output(succeeds("hipcc --genco m.cc -o m.hsaco && ./load m.hsaco"), "42\n");
    expect_output(succeeds("hipcc --genco -c m.cc -o c.hsaco && ./load c.hsaco"), "42\n");
    expect_output(succeeds("hipcc --genco -S -emit-llvm m.cc -o m.ll && ./load m.ll"), "42\n");
    expect_output(succeeds("hipcc --genco -c -emit-llvm m.cc -o m.bc && ./load m.bc"), "42\n");
}

Test(hipcc, is_the_remedy_given_for_amd_machine_code)
{
    succeeds(BUILD_LOADER "&& amd() { \"$LLVM/clang++\" --offload-arch=gfx1100 -nogpulib -nogpuinc "
                          "--cuda-device-only \"$PROGRAMS/module.hip\" \"$@\"; } &&"
                          "amd -o bundle.hsaco && amd --no-gpu-bundle-output -o bare.hsaco");
    expect_output(fails("./load bundle.hsaco"), "*hipcc*\nhipErrorNoBinaryForGpu\n");
    expect_output(fails("./load bare.hsaco"), "*hipcc*\nhipErrorNoBinaryForGpu\n");
}

Test(hipcc, embeds_unoptimised_code_with_lines_and_alias_information)
{
    expect_output(succeeds("hipcc -O3 --genco -S -emit-llvm \"$PROGRAMS/module.hip\" -o -"),
                  "*alloca*store i32 42*!tbaa*DILocation(line: 5*");
}

Test(hipcc, runs_host_code_on_openmp_threads)
{
    succeeds("printf '%s\\n' '#include <omp.h>' 'int main() { int n = 0;' "
             "'#pragma omp parallel num_threads(3) reduction(+: n)' '{ n += omp_get_thread_num();' "
             "'#pragma omp for schedule(dynamic)' 'for (int i = 0; i < 10; i++) n += i; }' "
             "'return n != 48; }' >threads.cpp && hipcc -fopenmp threads.cpp && ./a.out");
}
