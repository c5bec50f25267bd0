/* main.c: the `lockstep` program, which chooses a command. */
#include "tools/common/tool.h"
#include "tools/lockstep/commands.h"

#include <stdio.h>
#include <string.h>

static const struct command {
    const char *name, *operands, *summary;
    int (*run)(char **words);
    const char *options; /* NULL if the command answers --help itself */
} commands[] = {
    {"info", "", "show the devices, the vector width and the kernel cache", ls_command_info, ""},
    {"doctor", "", "test the installation, and say what to fix", ls_command_doctor, ""},
    {"cc", " [OPTIONS] FILES", "compile CUDA, with the options of nvcc", ls_command_cc, NULL},
    {"run", " [OPTIONS] PROGRAM", "run a program or a build with Lockstep in place of a GPU",
     ls_command_run,
     "  --deterministic           give the same bits on every run\n"
     "  --shuffle SEED            vary the order of streams, blocks and warps, repeatably\n"},
    {"check", " [OPTIONS --] PROGRAM", "find a program's races, overruns and other faults",
     ls_command_check,
     "  --json FILE               write the findings there too\n"
     "  --suppressions FILE       leave out the findings that it names\n"
     "  --write-suppressions FILE write a file that names all of this run's\n"},
    {"debug", " [GDB OPTIONS --] PROGRAM", "step through a program's kernels in gdb",
     ls_command_debug,
     "In gdb, `gpu threads` lists a block's threads and `gpu thread X,Y,Z` selects one.\n"},
    {"profile", " [OPTIONS] PROGRAM", "count what a GPU would care about, line by line",
     ls_command_profile,
     "  --html FILE               the page (lockstep-profile.html)\n"
     "  --trace FILE              the timeline, for Perfetto (lockstep-trace.json)\n"
     "  --json FILE               the counts, for other programs\n"},
    {"conform", " [OPTIONS]", "run the conformance suite, on Lockstep or on a real driver",
     ls_command_conform, NULL},
    {"fuzz", " [OPTIONS]", "compare random kernels and calls with a real driver", ls_command_fuzz,
     NULL},
    {"parity", " A.json B.json", "list the differences between two conformance reports",
     ls_command_parity, NULL},
};

static void
print_usage(FILE *out)
{
    fputs("Usage: lockstep COMMAND\nLockstep is a GPU made of software. Build programs for it with "
          "hipcc, mcc or lockstep cc.\n\n",
          out);
    for (size_t i = 0; i < LS_COUNT_OF(commands); i++)
        fprintf(out, "  %s%-*s%s\n", commands[i].name, 32 - (int)strlen(commands[i].name),
                commands[i].operands, commands[i].summary);
    fputs("\n`lockstep COMMAND --help` lists its options, and `lockstep --version` shows the "
          "version.\n"
          "\n"
          "Settings, from the environment:\n"
          "  LOCKSTEP_DEVICES          the devices, such as gfx942,gfx942\n"
          "  LOCKSTEP_MEMORY           the size of each one's memory, such as 8G\n"
          "  LOCKSTEP_LOG              errors or calls, to print those with their arguments\n"
          "  LOCKSTEP_THREADS          how many threads run a kernel\n"
          "  LOCKSTEP_TIMEOUT          the seconds after which a kernel is stopped\n"
          "  LOCKSTEP_ENGINE           vector, reference (slow and simple) or debug\n"
          "  LOCKSTEP_ISA              the widest instructions to use: avx512, avx2 or baseline\n"
          "  LOCKSTEP_CACHE_DIR        where compiled kernels are kept, or off\n"
          "  LOCKSTEP_CACHE_SIZE       how much is kept there\n"
          "  LOCKSTEP_DUMP             a folder for each kernel's IR and assembly\n",
          out);
}

static bool
asks_for_help(const char *word)
{
    return word && (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0);
}

static int
run_command(const struct command *command, char **words)
{
    if (!command->options || !asks_for_help(*words))
        return command->run(words);
    printf("Usage: lockstep %s%s\nTo %s.\n%s%s", command->name, command->operands, command->summary,
           *command->options ? "\n" : "", command->options);
    return ls_finish_output();
}

int
main(int argc, char **argv)
{
    if (argc < 2) {
        print_usage(stderr);
        return 1;
    }
    if (strcmp(argv[1], "help") == 0 && argc == 3) {
        argv[1] = argv[2];
        argv[2] = "--help";
    }
    if (asks_for_help(argv[1]) || strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return ls_finish_output();
    }
    ls_answer_version(argv);

    for (size_t i = 0; i < LS_COUNT_OF(commands); i++)
        if (strcmp(argv[1], commands[i].name) == 0)
            return run_command(&commands[i], argv + 2);
    ls_die("there is no command \"%s\"; see lockstep --help", argv[1]);
}
