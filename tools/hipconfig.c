/* hipconfig.c: tells build scripts where the installation is and what it is. */
#include "tools/common/tool.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct fact {
    const char *option, *short_option, *label;
    const char *before; /* the value is this, then the prefix and `after` unless that is NULL */
    const char *after;
};

static const struct fact facts[] = {
    {"--version", "-v", "HIP version", LOCKSTEP_HIP_VERSION, NULL},
    {"--path", "-p", "HIP_PATH", "", ""},
    {"--rocmpath", "-R", "ROCM_PATH", "", ""},
    {"--compiler", "-c", "HIP_COMPILER", "clang", NULL},
    {"--platform", "-P", "HIP_PLATFORM", "amd", NULL},
    {"--runtime", "-r", "HIP_RUNTIME", "rocclr", NULL},
    {"--cpp_config", "-C", "CPP_CONFIG", " -D__HIP_PLATFORM_AMD__= -I", "/include"},
    {"--hipclangpath", "-l", "HIP_CLANG_PATH", "", "/llvm/bin"},
};

static void
print_value(const struct fact *fact)
{
    fputs(fact->before, stdout);
    if (fact->after)
        printf("%s%s", ls_prefix(), fact->after);
}

static void
print_all(void)
{
    for (size_t i = 0; i < LS_COUNT_OF(facts); i++) {
        printf("%-15s: ", facts[i].label);
        print_value(&facts[i]);
        putchar('\n');
    }
    printf("%-15s: Lockstep %s, a software GPU\n", "Implementation", LOCKSTEP_VERSION);
}

static void
print_usage(void)
{
    puts("Usage: hipconfig [options]\nPrints facts about this HIP installation.\n");
    for (size_t i = 0; i < LS_COUNT_OF(facts); i++)
        printf("  %s, %-16s%s\n", facts[i].short_option, facts[i].option, facts[i].label);
    puts("  -f, --full          all of these, with their names (the default)\n"
         "  -n, --newline       end the output with a newline\n"
         "      --check         check that hipcc has the programs that it needs");
}

static void
check_installation(void)
{
    /* With -### hipcc looks for all that it needs, and names what it lacks, but builds nothing. */
    char *hipcc = ls_format("%s/bin/hipcc", ls_prefix());
    fflush(stdout);
    execl(hipcc, hipcc, "-###", "-x", "hip", "/dev/null", (char *)NULL);
    ls_die("%s is missing", hipcc);
}

static bool
is_either(const char *word, const char *option, const char *short_option)
{
    return strcmp(word, option) == 0 || strcmp(word, short_option) == 0;
}

static void
answer(const char *option)
{
    for (size_t i = 0; i < LS_COUNT_OF(facts); i++) {
        if (is_either(option, facts[i].option, facts[i].short_option)) {
            print_value(&facts[i]);
            return;
        }
    }
    if (is_either(option, "--full", "-f"))
        print_all();
    else if (is_either(option, "--help", "-h"))
        print_usage();
    else if (strcmp(option, "--check") == 0)
        check_installation();
    else
        ls_die("there is no option %s; see hipconfig --help", option);
}

int
main(int argc, char **argv)
{
    /* A value has no newline unless one is asked for: CMake 3.25 would keep it in the path. */
    bool newline = false;
    for (int i = 1; i < argc; i++) {
        if (is_either(argv[i], "--newline", "-n"))
            newline = true;
        else
            answer(argv[i]);
    }
    if (argc == 1)
        print_all();
    if (newline)
        putchar('\n');
    return ls_finish_output();
}
