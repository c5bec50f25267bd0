/* queries_test.c: lockstep, hipconfig, rocminfo and rocm_agent_enumerator. */
#include "tests/tools/shell.h"

TestSuite(queries, .init = enter_scratch_folder, .fini = leave_scratch_folder);

Test(queries, info_shows_the_devices_the_vectors_and_the_cache)
{
    expect_output(
        succeeds("LOCKSTEP_DEVICES=gfx942,gfx1100 LOCKSTEP_ISA=baseline LOCKSTEP_THREADS=3 "
                 "LOCKSTEP_CACHE_DIR=$PWD/kept lockstep info"),
        "*Device 0  gfx942*64 lanes*Device 1  gfx1100*32 lanes*"
        "Vectors   128 bits (baseline)\nThreads   3\n*/kept: 0 files*");
    expect_output(succeeds("LOCKSTEP_DEVICES=sm_80,mp_22 lockstep info"),
                  "*Device 0  sm_80, 32 lanes*Device 1  mp_22, 128 lanes*28 KiB shared*");
    expect_output(succeeds("LOCKSTEP_CACHE_DIR=off lockstep info"), "*Cache     off\n");
    expect_output(fails("LOCKSTEP_DEVICES=gfx1100,nonsense lockstep info"), "*nonsense*");
}

Test(queries, every_program_has_help_and_a_version)
{
    succeeds("for program in \"$BUILD\"/bin/* \"$BUILD\"/*/bin/*; do echo \"$program\";"
             "  \"$program\" --help >help && grep -qi '^usage: ' help &&"
             "  \"$program\" --version >version && grep -qE '[0-9]+[.][0-9]+' version &&"
             "  ! grep -qi usage version || exit; done");
}

Test(queries, every_command_has_help_a_manual_entry_and_completion)
{
    succeeds("for command in $(lockstep --help | sed -n 's/^  \\([a-z][a-z]*\\) .*/\\1/p'); do"
             "  lockstep $command --help >/dev/null &&"
             "  grep -x \".B $command\" \"$BUILD/share/man/man1/lockstep.1\" || exit; done");
    expect_output(
        succeeds("bash -c '. \"$BUILD/share/bash-completion/completions/lockstep\";"
                 "try() { COMP_WORDS=(\"$@\") COMP_CWORD=$(($# - 1)); _lockstep lockstep;"
                 "        echo ${COMPREPLY[@]}; }; try lockstep d; try lockstep run --sh'"),
        "doctor debug\n--shuffle\n");
}

Test(queries, doctor_says_what_to_fix)
{
    expect_output(fails("LOCKSTEP_THREAD=2 LOCKSTEP_ISA=sse lockstep doctor"),
                  "*note   LOCKSTEP_THREAD is no setting*BROKEN The settings\n*avx512, avx2 or*");
    expect_output(
        fails("touch file; LOCKSTEP_CACHE_DIR=file/x HIP_CLANG_PATH=/none lockstep doctor"),
        "*note   The kernel cache cannot be*BROKEN Building and running a HIP*/none*");
}

Test(queries, doctor_names_a_vendors_library_that_hides_ours)
{
    succeeds("mkdir 'real cuda' && touch 'real cuda/libcudart.so.13'");
#define BESIDE_CUDA "LD_LIBRARY_PATH=\"/none:$PWD/real cuda\" HIP_CLANG_PATH=/none "
    expect_output(fails(BESIDE_CUDA "lockstep doctor"),
                  "*note   LD_LIBRARY_PATH*/real cuda/libcudart.so.13\n*`lockstep run`*");
    expect_output(fails(BESIDE_CUDA "lockstep run lockstep doctor | grep -c LD_LIBRARY_PATH"),
                  "0\n");
}

Test(queries, lockstep_explains_itself)
{
    expect_output(succeeds("lockstep --help"), "Usage: *info*run*");
    expect_output(succeeds("lockstep --version"), "Lockstep " LOCKSTEP_VERSION " *");
    expect_output(fails("lockstep"), "Usage: *");
    expect_output(fails("lockstep fly"), "*no command \"fly\"*");
    expect_output(succeeds("lockstep help check"), "Usage: lockstep check *--suppressions*");
    expect_output(fails("lockstep --version >/dev/full"), "*cannot write*");
}

Test(queries, run_lends_our_library_to_a_program_without_a_run_path)
{
    succeeds(
        "$CC \"$PROGRAMS/load_module.c\" $(hipconfig -C) -L\"$BUILD/lib\" -lamdhip64 -o load &&"
        "hipcc --genco \"$PROGRAMS/module.hip\" -o module");
    expect_output(succeeds("lockstep run ./load module"), "42\n");
}

Test(queries, run_keeps_the_arguments_the_status_and_the_rest_of_each_path)
{
    expect_output(succeeds("lockstep run -- sh -c 'echo \"$1\"; exit 7' sh --help; echo $?"),
                  "--help\n7\n");
    expect_output(succeeds("LD_LIBRARY_PATH=/mine lockstep run printenv LD_LIBRARY_PATH"),
                  "/*/lib:/mine\n");
    expect_output(succeeds("lockstep run printenv LD_LIBRARY_PATH"), "/*/lib\n");
    expect_output(succeeds("lockstep run ./absent; echo $?"), "*cannot run ./absent*\n127\n");
    expect_output(fails("lockstep run"), "*needs a program*");
}

Test(queries, hipconfig_ends_a_value_with_no_newline)
{
    expect_output(succeeds("hipconfig --platform"), "amd");
    expect_output(succeeds("hipconfig -n -c"), "clang\n");
    expect_output(succeeds("hipconfig --version"), "6.3.*-lockstep");
    succeeds("test \"$(hipconfig -R)\" -ef \"$BUILD\" && test -x \"$(hipconfig -l)/clang++\"");
    expect_output(succeeds("hipconfig"), "*HIP_RUNTIME    : rocclr\n*");
    expect_output(fails("hipconfig --nonsense"), "*--nonsense*");
}

Test(queries, hipconfig_checks_the_toolchain)
{
    succeeds("hipconfig --check");
    expect_output(fails("HIP_CLANG_PATH=$PWD hipconfig --check"), "*Install the package clang*");
}

Test(queries, the_enumerator_lists_architectures)
{
    expect_output(succeeds("rocm_agent_enumerator"), "gfx000\ngfx1100\n");
    expect_output(succeeds("LOCKSTEP_DEVICES=gfx90a,gfx942 rocm_agent_enumerator -t GPU"),
                  "gfx90a\ngfx942\n");
    expect_output(fails("rocm_agent_enumerator -t FPGA"), "*FPGA*");
}

Test(queries, rocminfo_answers_the_usual_searches)
{
    succeeds("LOCKSTEP_DEVICES=gfx90a,gfx1100 rocminfo >out");
    expect_output(succeeds("sed -En 's/^ *Name: +(gfx.*)/\\1/p' out"), "gfx90a\ngfx1100\n");
    expect_output(succeeds("awk '/Wavefront Size/ { print $3 }' out"), "64(0x40)\n32(0x20)\n");
}

Test(queries, conform_hands_over_to_the_suite)
{
    expect_output(succeeds("lockstep conform --help"), "*--backend*");
}

Test(queries, ranks_on_one_machine_share_its_cores)
{
    succeeds("unset LOCKSTEP_THREADS; threads() { lockstep info | sed -n 's/^Threads *//p'; };"
             "all=$(threads); half=$(OMPI_COMM_WORLD_LOCAL_SIZE=2 threads);"
             "test $half = $((all > 1 ? all / 2 : 1)) && test $(MPI_LOCALNRANKS=5000 threads) = 1");
}

Test(queries, compilers_find_a_linker_and_device_bitcode)
{
    expect_output(succeeds("\"$BUILD/bin/ld.lld\" --version"), "*LLD*");
    succeeds("\"$LLVM/llvm-nm\" \"$BUILD/amdgcn/bitcode/ocml.bc\" | grep -q __ocml_sin_f32");
}
