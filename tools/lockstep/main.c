/* main.c: the `lockstep` program, which chooses a command. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name, *operands, *summary;
    int (*run)(char **words);
} commands[] = {
    {"info", "", "show the devices, the vector width and the kernel cache", ls_command_info},
    {"cc", " [OPTIONS] FILES", "compile CUDA, with the options of nvcc", ls_command_cc},
    {"run", " [OPTIONS] PROGRAM", "run a program or a build with Lockstep in place of a GPU",
     ls_command_run},
    {"check", " [OPTIONS --] PROGRAM", "find a program's races, overruns and other faults",
     ls_command_check},
    {"debug", " [GDB OPTIONS --] PROGRAM", "step through a program's kernels in gdb",
     ls_command_debug},
    {"profile", " [OPTIONS] PROGRAM", "count what a GPU would care about, line by line",
     ls_command_profile},
    {"conform", " [OPTIONS]", "run the conformance suite, on Lockstep or on a real driver",
     ls_command_conform},
    {"fuzz", " [OPTIONS]", "compare random kernels and calls with a real driver", ls_command_fuzz},
    {"parity", " A.json B.json", "list the differences between two conformance reports",
     ls_command_parity},
};

static void
print_usage(FILE *out)
{
    fputs("Usage: lockstep COMMAND\nLockstep is a GPU made of software. Build programs for it with "
          "hipcc, mcc or lockstep cc.\n\n",
          out);
    for (size_t i = 0; i < LS_LENGTH(commands); i++)
        fprintf(out, "  %s%-*s%s\n", commands[i].name, 32 - (int)strlen(commands[i].name),
                commands[i].operands, commands[i].summary);
    fputs("  --version                       show the version\n"
          "\n"
          "Options of run:\n"
          "  --deterministic           give the same bits on every run\n"
          "  --shuffle SEED            vary the order of streams, blocks and warps, repeatably\n"
          "Options of check:\n"
          "  --json FILE               write the findings there too\n"
          "  --suppressions FILE       leave out the findings that it names\n"
          "  --write-suppressions FILE write a file that names all of this run's\n"
          "\n"
          "Settings, from the environment:\n"
          "  LOCKSTEP_DEVICES          the devices, such as gfx942,gfx942\n"
          "  LOCKSTEP_THREADS          how many threads run a kernel\n"
          "  LOCKSTEP_ENGINE           vector, reference (slow and simple) or debug\n"
          "  LOCKSTEP_ISA              the widest instructions to use: avx512, avx2 or baseline\n"
          "  LOCKSTEP_CACHE_DIR        where compiled kernels are kept, or off\n",
          out);
}

static bool
asks_for_help(const char *word)
{
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

int
main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return 1;
    }
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return ls_finish_output();
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("Lockstep %s (HIP %s)\n", LOCKSTEP_VERSION, LOCKSTEP_HIP_VERSION);
        return ls_finish_output();
    }

    for (size_t i = 0; i < LS_LENGTH(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return commands[i].run(argv + 2);
    ls_die("there is no command \"%s\"; see lockstep --help", argv[1]);
}
