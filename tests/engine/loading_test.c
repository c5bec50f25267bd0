/* loading_test.c: modules good and bad, the disk cache, and an installation that lacks parts. Each
 * test works in a folder of its own, which holds its cache. */
#include <criterion/criterion.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char folder[] = "/tmp/lockstep-loading-XXXXXX";
static char output[8192];

/* Returns both output streams of a shell command, which must succeed. */
__attribute__((format(printf, 1, 2))) static const char *
shell(const char *format, ...)
{
    char command[4096] = "exec 2>&1; ";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(command + strlen(command), sizeof command - strlen(command), format, arguments);
    va_end(arguments);
    FILE *pipe = popen(command, "r"); /* NOLINT(bugprone-command-processor) */
    cr_assert_not_null(pipe);
    output[fread(output, 1, sizeof output - 1, pipe)] = '\0';
    cr_assert_eq(pclose(pipe), 0, "%s\n%s", command, output);
    return output;
}

static void
write_kernel(const char *declarations, const char *value)
{
    FILE *file = fopen("kernel.ll", "w");
    if (file) {
        fprintf(file,
                "%s\ndefine amdgpu_kernel void @answer(ptr %%out) {\n  %%value = %s\n"
                "  store i32 %%value, ptr %%out\n  ret void\n}\n",
                declarations, value);
        fclose(file);
    }
    cr_assert_eq(access("kernel.ll", R_OK), 0);
}

static void
enter_folder(void)
{
    cr_assert(mkdtemp(folder) && chdir(folder) == 0);
    setenv("LOCKSTEP_CACHE_DIR", "cache", true);
    write_kernel("@seven = addrspace(1) global i32 7", "load i32, ptr addrspace(1) @seven");
}

static void
remove_folder(void)
{
    shell("rm -rf '%s'", folder);
}

TestSuite(loading, .init = enter_folder, .fini = remove_folder, .timeout = 60);

#define RUN "'" CLIENT "' "
#define EXPECT_OUTPUT(phrase) cr_expect(strstr(output, phrase), "no \"%s\" in:\n%s", phrase, output)

Test(loading, takes_text_and_bitcode)
{
    cr_expect_str_eq(shell(RUN "kernel.ll"), "result 7\n");
    cr_expect_str_eq(shell("'%s/llvm-as' kernel.ll && " RUN "kernel.bc", LLVM_TOOLS), "result 7\n");
}

Test(loading, names_an_undefined_function_or_variable)
{
    write_kernel("declare i32 @_Z7missingf(float)", "call i32 @_Z7missingf(float 1.0)");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("undefined device symbol missing(float)");
    EXPECT_OUTPUT("hipError");
    write_kernel("@absent = external addrspace(1) global i32",
                 "load i32, ptr addrspace(1) @absent");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("undefined device symbol absent");
}

Test(loading, names_what_it_cannot_run)
{
    write_kernel("", "call i32 asm \"v_made_up $0\", \"=v\"()");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("\"v_made_up $0\" is not supported");
    write_kernel("", "call i32 @llvm.amdgcn.s.sendmsg.rtn.i32(i32 128)");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("llvm.amdgcn.s.sendmsg.rtn.i32 is not supported");
}

Test(loading, reads_the_execution_mask_as_optimised_ir_does)
{
    write_kernel("!0 = !{!\"exec_lo\"}", "call i32 @llvm.read_register.i32(metadata !0)");
    cr_expect_str_eq(shell(RUN "kernel.ll"), "result 1\n");
    write_kernel("!0 = !{!\"m0\"}", "call i32 @llvm.read_register.i32(metadata !0)");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("llvm.read_register.i32 is not supported");
}

Test(loading, points_at_a_syntax_error)
{
    write_kernel("", "add i32 1");
    shell(RUN "kernel.ll");
    EXPECT_OUTPUT("module:4:");
    EXPECT_OUTPUT("hipErrorInvalidImage");
}

Test(loading, outlives_bitcode_that_is_cut_or_scrambled)
{
    shell("'%s/llvm-as' kernel.ll", LLVM_TOOLS);
    for (int place = 8; place < 1000; place += 83) {
        shell("head -c %d kernel.bc >cut.bc && " RUN "cut.bc", place);
        EXPECT_OUTPUT("hipErrorInvalidImage");
        shell("cp kernel.bc bad.bc && printf '\\377\\377\\125' | dd of=bad.bc bs=1 seek=%d "
              "conv=notrunc status=none && " RUN "bad.bc",
              place);
        cr_expect(strstr(output, "hipError") || strstr(output, "result"), "%s", output);
    }
}

/* Its kernel reaches a shared array through a call. Another kernel is not valid. */
static const char *
run_module_of(int ballast_bytes, int shared_bytes)
{
    char declarations[512];
    snprintf(declarations, sizeof declarations,
             "@tile = addrspace(3) global [%d x i8] undef\n"
             "define i32 @callee() {\n  store i32 7, ptr addrspace(3) @tile\n"
             "  %%seven = load i32, ptr addrspace(3) @tile\n  ret i32 %%seven\n}\n"
             "define amdgpu_kernel void @other() {\n  %%own = add i32 %%own, 1\n  ret void\n}",
             shared_bytes);
    write_kernel(declarations, "call i32 @callee()");
    return shell("printf '@ballast = addrspace(1) global [%d x i8] c\"%%%ds\"' >>kernel.ll && "
                 "'%s/llvm-as' -disable-verify kernel.ll && " RUN "kernel.bc",
                 ballast_bytes, ballast_bytes, LLVM_TOOLS);
}

Test(loading, reads_only_the_kernels_that_are_used_of_a_large_module)
{
    cr_expect_str_eq(run_module_of(400000, 1000), "result 7\n");
    run_module_of(400000, 100000);
    EXPECT_OUTPUT("hipErrorInvalid");
    run_module_of(4, 1000);
    EXPECT_OUTPUT("the LLVM module is not valid");
}

/* An entry that is compiled again is a new file. */
#define LIST_CACHE "ls -i cache"

Test(loading, a_second_run_compiles_nothing)
{
    shell(RUN "kernel.ll && " LIST_CACHE " >before");
    cr_expect_str_eq(shell(RUN "kernel.ll && " LIST_CACHE " | cmp - before && wc -l <before"),
                     "result 7\n2\n");
}

Test(loading, a_changed_module_is_not_served_from_the_cache)
{
    shell(RUN "kernel.ll");
    write_kernel("", "add i32 4, 4");
    cr_expect_str_eq(shell(RUN "kernel.ll"), "result 8\n");
}

Test(loading, a_damaged_cache_is_repaired)
{
    static const char *const harms[] = {
        "truncate -s 0 $f",
        "truncate -s -9 $f",
        "printf 'damage' | dd of=$f bs=1 seek=100 conv=notrunc status=none",
        "cp whole/$(ls whole | head -n 1) $f",
        "chmod 666 $f",
    };
    shell(RUN "kernel.ll && cp -r cache whole");
    for (size_t i = 0; i < sizeof harms / sizeof *harms; i++) {
        cr_expect_str_eq(shell("for f in cache/*; do %s; done; " RUN "kernel.ll", harms[i]),
                         "result 7\n");
        cr_expect_str_eq(shell("diff -r cache whole && find cache -type f -perm /077"), "");
    }
}

Test(loading, a_cache_that_cannot_be_written_costs_only_time)
{
    cr_expect_str_eq(shell("LOCKSTEP_CACHE_DIR=kernel.ll/below " RUN "kernel.ll"), "result 7\n");
    cr_expect_str_eq(shell("ulimit -f 0; " RUN "kernel.ll"), "result 7\n");
    cr_expect_str_eq(shell("LOCKSTEP_CACHE_DIR=off " RUN "kernel.ll; ls"), "result 7\nkernel.ll\n");
}

Test(loading, names_the_package_when_llvm_does_not_load)
{
    shell("mkdir broken && for name in \"$(dirname '%s')\"/libLLVM*; do : >\"broken/${name##*/}\"; "
          "done; "
          "LD_LIBRARY_PATH=broken " RUN "kernel.ll",
          LLVM_LIBRARY);
    EXPECT_OUTPUT("install the package libllvm");
    EXPECT_OUTPUT("hipError");
}
