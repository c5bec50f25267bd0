/* options_test.c: how hipcc and clang++ read their command lines and the environment. */
#include "tests/tools/shell.h"

static void
enter_with_source(void)
{
    enter_scratch_folder();
    /* Preprocessed, this says how it was read, and for which targets. */
    succeeds("printf '%s\\n' '#if __HIP_DEVICE_COMPILE__' '@__amdgcn_processor__' '#elif __HIP__' "
             "'@hip WORD' '#elif __cplusplus' '@c++' '#else' '@c' '#endif' >a.hip");
}

TestSuite(options, .init = enter_with_source, .fini = leave_scratch_folder);

#define SAID " -E -P >out && sed -n 's/^@//p' out | xargs"

Test(options, the_extension_chooses_the_language)
{
    succeeds("for e in cu cpp cc cxx c; do cp a.hip a.$e; done");
    expect_output(succeeds("hipcc --cuda-host-only -w a.hip a.cu a.cpp a.cc a.cxx a.c" SAID),
                  "hip WORD hip WORD hip WORD hip WORD hip WORD c\n");
    expect_output(succeeds("hipcc -x c++ a.cpp -xc a.cc" SAID), "c++ c\n");
    expect_output(succeeds("hipcc -x cu a.c" SAID), "gfx1100 hip WORD\n");
    expect_output(succeeds("HIP_COMPILE_CXX_AS_HIP=0 hipcc a.cpp" SAID), "c++\n");
}

Test(options, clang_changes_only_for_hip_input)
{
    succeeds("cp a.hip a.cpp && cp a.hip a.c");
    expect_output(succeeds("amdclang++ a.cpp" SAID), "c++\n");
    expect_output(succeeds("\"$BUILD/llvm/bin/clang\" a.c" SAID), "c\n");
    expect_output(succeeds("\"$BUILD/llvm/bin/clang++\" -x hip a.cpp" SAID), "gfx1100 hip WORD\n");
    expect_output(succeeds("amdclang++ -v"), "*Found HIP installation: *, version 6.3.*");
}

Test(options, targets_come_from_options_then_the_environment)
{
    expect_output(succeeds("LOCKSTEP_DEVICES=gfx942,gfx942 hipcc a.hip" SAID), "gfx942 hip WORD\n");
    expect_output(succeeds("LOCKSTEP_DEVICES=gfx942 HCC_AMDGPU_TARGET=gfx90a hipcc a.hip" SAID),
                  "gfx90a hip WORD\n");
    expect_output(succeeds("HCC_AMDGPU_TARGET=gfx90a hipcc --amdgpu-target=gfx942 "
                           "--offload-arch=native a.hip" SAID),
                  "gfx1100 gfx942 hip WORD\n");
}

Test(options, a_relative_stands_in_for_a_target_that_we_lack)
{
    expect_output(succeeds("hipcc --offload-arch=gfx906 a.hip" SAID),
                  "hipcc: note: *gfx906*gfx90a*\ngfx90a hip WORD\n");
    expect_output(
        succeeds("hipcc -w --offload-arch=gfx1030,gfx1201,gfx11-generic,gfx950 a.hip" SAID),
        "gfx1100 gfx942 hip WORD\n");
}

Test(options, bad_targets_are_named)
{
    expect_output(fails("hipcc --offload-arch=sm_80 -c a.hip"), "hipcc: error: *sm_80*");
    expect_output(fails("LOCKSTEP_DEVICES=gfx7 hipcc -c a.hip"), "*LOCKSTEP_DEVICES*gfx7*gfx90a*");
    expect_output(fails("hipcc -mwavefrontsize64 -c a.hip"), "*gfx1100*32 lanes*gfx90a*");
}

Test(options, the_value_of_an_option_is_not_an_input)
{
    expect_output(succeeds("hipcc -E -P --cuda-host-only -D WORD=1 a.hip -o b.cpp && grep @ b.cpp"),
                  "@hip 1\n");
    expect_output(fails("hipcc a.hip -o"), "hipcc: error: -o needs a value\n");
    expect_output(fails("hipcc"), "*no input files*");
}

Test(options, those_for_rocm_alone_are_accepted)
{
    expect_output(succeeds("hipcc --rocm-path=/nowhere --hip-path=/nowhere -parallel-jobs=4 "
                           "--offload-compress -mcode-object-version=4 --genco "
                           "\"$PROGRAMS/module.hip\" -o m && head -c 24 m"),
                  "__CLANG_OFFLOAD_BUNDLE__");
}

Test(options, dependencies_are_listed_once)
{
    expect_output(succeeds("hipcc -M a.hip | grep -c '^a.o: a.hip'"), "1\n");
    expect_output(succeeds(": >b.hip && hipcc -MMD -MF b.dep -c b.hip && cat b.dep"),
                  "b.o: b.hip*");
}

Test(options, the_environment_appends_flags)
{
    expect_output(succeeds("HIPCC_COMPILE_FLAGS_APPEND='-DWORD=\"a b\" --offload-arch=gfx942' "
                           "HIPCC_LINK_FLAGS_APPEND=--no-such-option hipcc a.hip" SAID),
                  "gfx942 hip a b\n");
    expect_output(fails("HIPCC_LINK_FLAGS_APPEND=-lno_such hipcc \"$PROGRAMS/main.c\""),
                  "*no_such*");
    expect_output(succeeds("HIPCC_VERBOSE=1 hipcc -fsyntax-only a.hip -x c -c /dev/null -###"),
                  "hipcc-cmd: */clang++ *");
}

Test(options, response_files_nest_and_quote)
{
    succeeds("cp a.hip 'with space.cpp' && echo '\"with space.cpp\" @inner' >outer &&"
             "printf '%s\\n' '-DWORD=a\\ b' --offload-arch=gfx942 >inner && echo @loop >loop");
    expect_output(succeeds("hipcc @outer" SAID), "gfx942 hip a b\n");
    expect_output(fails("hipcc @loop"), "*loop includes itself*");
}

Test(options, a_response_file_may_hold_more_than_a_command_line_can)
{
    succeeds("printf -- '-Wl,%0200000d' 0 >long");
    expect_output(succeeds("hipcc --cuda-host-only -Qunused-arguments @long '-DWORD=a\\b' a.hip "
                           "-E -P | grep @"),
                  "@hip a\\\\b\n");
}

Test(options, a_missing_program_is_named_with_its_package)
{
    succeeds("mkdir llvm");
    static const char command[] = "HIP_CLANG_PATH=$PWD/llvm hipcc -c a.hip";
    expect_output(fails(command), "*llvm/clang++ is missing. Install the package clang-[0-9]*");
    succeeds("ln -s \"$LLVM/clang++\" llvm");
    expect_output(fails(command), "*llvm/lld is missing. Install the package lld-[0-9]*");
    succeeds("ln -s \"$LLVM/lld\" llvm");
    expect_output(fails(command), "*bundler is missing. Install the package clang-tools-[0-9]*");
}

Test(options, the_driver_never_takes_itself_for_clang)
{
    expect_output(succeeds("HIP_CLANG_PATH=$(hipconfig -l) hipcc --version"),
                  "HIP version: 6.3.*\n*clang version*");
}

Test(options, a_driver_copied_out_of_its_prefix_says_so)
{
    expect_output(fails("folder=$(mktemp -d) && trap 'rm -r \"$folder\"' EXIT &&"
                        "cp \"$BUILD/bin/hipcc\" \"$folder\" && \"$folder/hipcc\" -c a.hip"),
                  "*not inside a Lockstep installation*");
    expect_output(succeeds("ln -s \"$BUILD/bin/hipcc\" cc && ./cc a.hip" SAID),
                  "gfx1100 hip WORD\n");
}
