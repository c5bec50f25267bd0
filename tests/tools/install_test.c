/* install_test.c: other projects' builds against a prefix that was installed and then moved. */
#include "tests/tools/shell.h"

#include <unistd.h>

static void
install_and_move(void)
{
    enter_scratch_folder();
    succeeds("\"" CMAKE_PROGRAM
             "\" --install \"$BUILD\" --prefix \"$PWD/first\" && mv first moved");
}

TestSuite(installed, .init = install_and_move, .fini = leave_scratch_folder);

#define CONFIGURE "moved/bin/lockstep run \"$CMAKE\" -G Ninja -B out -S \"$PROJECTS\"/"
#define AND_BUILD " && \"$CMAKE\" --build out -j1"

/* The program must have loaded the moved library, not the one in the build folder. */
#define LOADED(program) "ldd " program " | grep -c 'libamdhip64.so.6 => .*/moved/'"

Test(installed, hipcc_works_even_from_a_folder_with_an_awkward_name)
{
    succeeds("mv moved 'a, b' && 'a, b/bin/hipcc' \"$PROGRAMS/describe.hip\" -o app");
    expect_output(succeeds("LOCKSTEP_CACHE_DIR=off ./app"), "gfx1100 macro 32 lanes 32\n*");
    expect_output(succeeds("ldd app"), "*libamdhip64.so.6 => */a, b/lib/*");
    expect_output(succeeds("'a, b/bin/lockstep' info"), "* in */a, b\n*");
}

/* An empty entry in a search path stands for the current folder. */
Test(installed, nothing_looks_for_libraries_in_the_current_folder)
{
    succeeds("find moved \"$BUILD/bin\" \"$BUILD/lib\" -type f ! -name '*-tests' |"
             "xargs -d '\\n' readelf -d 2>/dev/null | grep -F 'path: [' >paths");
    expect_output(succeeds("grep -F -e '[:' -e :: -e :] paths || true"), "");
}

Test(installed, pkg_config_serves_a_c_compiler)
{
    succeeds("$CC \"$PROGRAMS/load_module.c\" -o load "
             "$(moved/bin/lockstep run pkg-config --cflags --libs 'hip >= 6.3') &&"
             "moved/bin/hipcc --genco \"$PROGRAMS/module.hip\" -o module");
    expect_output(succeeds("./load module && " LOADED("load")), "42\n1\n");
}

Test(installed, cmake_enables_the_hip_language)
{
    succeeds("LOCKSTEP_DEVICES=gfx942 " CONFIGURE "language" AND_BUILD);
    expect_output(succeeds("out/describe"), "gfx942 macro 64 lanes 64\n*");
    expect_output(succeeds("out/app && " LOADED("out/app")), "42\n1\n");
}

Test(installed, cmake_finds_the_package)
{
    succeeds("CXX=hipcc " CONFIGURE "package -DGPU_TARGETS=gfx90a" AND_BUILD);
    expect_output(succeeds("out/describe"), "gfx90a macro 64 lanes 64\n*");
    expect_output(succeeds(LOADED("out/load_module")), "1\n");
}

Test(installed, cmake_finds_the_libraries)
{
    succeeds(CONFIGURE "libraries" AND_BUILD);
    expect_output(succeeds("out/compile"), "HIPRTC_SUCCESS\n");
    if (access("moved/lib/libhipblas.so", F_OK) == 0)
        expect_output(succeeds("out/dot"), "25\n");
}

Test(installed, cmake_finds_the_old_module)
{
    succeeds(CONFIGURE "module" AND_BUILD);
    expect_output(succeeds("out/app && " LOADED("out/app")), "42\n1\n");
}
