/* musa_test.c: mcc and the MUSA root, from source to a program's output. */
#include "tests/tools/shell.h"

static void
port_programs(void)
{
    enter_scratch_folder();
    succeeds(PORT_PROGRAMS("musa") " && cp \"$PROGRAMS/describe.mu\" \"$PROGRAMS/main.c\" . && cp "
                                   "describe.mu describe.cpp");
}

TestSuite(mcc, .init = port_programs, .fini = leave_scratch_folder);

Test(mcc, takes_the_flags_of_musa_projects_and_gives_each_target_its_warp)
{
    expect_output(
        succeeds(
            "mcc -Wall -Wextra -mtgpu -Od3 -mllvm -mtgpu-enable-x -fmusa-flush-denormals-to-zero "
            "--offload-arch=mp_31 --cuda-gpu-arch=mp_21 describe.mu -lmusart -o app && ./app"),
        "310 macro 32 lanes 32\n");
    expect_output(succeeds("LOCKSTEP_LOG=errors ./app"),
                  "*musaErrorInvalidConfiguration: a block of * more than 1024 threads\n*");
    expect_output(succeeds("LOCKSTEP_DEVICES=mp_21 ./app"), "210 macro 128 lanes 128\n");
    expect_output(succeeds("LOCKSTEP_DEVICES=mp_22 LOCKSTEP_ENGINE=reference ./app"),
                  "210 macro 128 lanes 128\n");
    expect_output(succeeds("readelf -d -s app | grep -c -i 'hip[lpr]\\|amdhip' || true"), "0\n");
    expect_output(fails("mcc --offload-arch=gfx90a describe.mu"),
                  "mcc: error: \"gfx90a\" is not a Moore Threads architecture*");
    expect_output(fails("hipcc APP.MU"), "hipcc: error: by its name, APP.MU is for mcc*");
}

Test(mcc, is_a_plain_compiler_for_other_files)
{
    expect_output(fails("mcc -fsyntax-only describe.cpp"), "*the macros are not those of mcc*");
    expect_output(succeeds("echo 'int main() {}' >plain.cpp && mcc plain.cpp -o plain && ./plain "
                           "&& ldd plain | grep -c musa || true"),
                  "0\n");
    expect_output(succeeds("mcc --version"), "mcc version 5.1.0\n*clang version *");
}

Test(mcc, writes_modules_that_know_their_warp_size)
{
    succeeds(
        "$CC \"$PROGRAMS/load_musa_module.c\" $(mcc --cxxflags) $(mcc --ldflags) -lmusa -o load &&"
        "mcc module.cu --cuda-device-only -mtgpu --offload-arch=mp_22 -o module.elf &&"
        "grep -q musa-mtgpu-mt-musa--mp_22 module.elf");
    expect_output(succeeds("LOCKSTEP_DEVICES=mp_22 ./load module.elf"), "42\n");
    expect_output(fails("./load module.elf"),
                  "*built for mp_22*LOCKSTEP_DEVICES=mp_22*error 209\n");
    expect_output(fails("./load load"), "*machine code*rebuild*mcc*error 209\n");
}

Test(mcc, shares_a_process_with_hip)
{
    succeeds(
        "hipcc -c -Dmain=hip_main -Ddescribe=describe_hip \"$PROGRAMS/describe.hip\" -o first.o &&"
        "mcc -c -Dmain=musa_main --offload-arch=mp_22 describe.mu -o second.o &&"
        "echo 'int hip_main(), musa_main(); int main() { return hip_main() || musa_main(); }' "
        ">both.cpp &&"
        "mcc both.cpp first.o second.o -lamdhip64 -o app");
    expect_output(succeeds("./app"),
                  "gfx1100 macro 32 lanes 32\nhost *\n220 macro 128 lanes 128\n");
}

Test(mcc, the_root_answers_scripts)
{
    expect_output(succeeds("lockstep run sh -c '\"$MUSA_HOME/bin/musa_runtime_version\"'"),
                  "musa_runtime:\n{\n\t\"version\":\t\"5.1.0\"*}\n");
    expect_output(succeeds("musa_version_query | grep -c 5.1.0"), "3\n");
    expect_output(succeeds("LOCKSTEP_DEVICES=mp_31,mp_22 musaInfo"),
                  "*capability: *3.1\n*warpSize: *32\n*capability: *2.2\n*warpSize: *128\n*");
    expect_output(
        succeeds(
            "\"$BUILD/musa/bin/clang++\" -x musa -mtgpu --cuda-gpu-arch=mp_22 -c describe.cpp &&"
            "\"$BUILD/musa/bin/clang++\" describe.o -lmusart -o app && ./app"),
        "220 macro 128 lanes 128\n");
}

#define CONFIGURE "\"$CMAKE\" -G Ninja -B out -S \"$PROJECTS/musa\" -DSOURCES=\"$PWD\""

Test(mcc, cmake_finds_the_modules_through_a_link_to_a_moved_root)
{
    succeeds("\"" CMAKE_PROGRAM
             "\" --install \"$BUILD\" --prefix \"$PWD/first\" >/dev/null && mv first moved "
             "&& ln -s moved/musa root &&"
             "MUSA_ROOT_LINK=$PWD/root " CONFIGURE " && \"$CMAKE\" --build out -j1");
    expect_output(succeeds("out/describe && out/app"), "220 macro 128 lanes 128\n42\n");
    expect_output(succeeds("ldd out/load | grep -c 'libmusa.so.1 => .*/moved/'"), "1\n");
    succeeds(
        "$CC -fsyntax-only -Iroot/include -include musa_runtime.h -include muComplex.h main.c");
}

Test(mcc, cmake_finds_the_packages_under_lockstep_run)
{
    succeeds("lockstep run " CONFIGURE);
}
