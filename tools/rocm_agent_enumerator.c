/* rocm_agent_enumerator.c: lists the devices' architectures, from which builds choose targets. */
#include "tools/common/devices.h"
#include "tools/common/tool.h"

#include <stdio.h>
#include <string.h>

static const char usage[] =
    "Usage: rocm_agent_enumerator [-t ALL|GPU|CPU] [-name]\n"
    "Prints the architecture of each device of LOCKSTEP_DEVICES, one to a\n"
    "line. The host comes first, as gfx000, unless -t GPU or -name is given.\n";

int
main(int argc, char **argv)
{
    ls_answer_version(argv);
    const char *kind = "ALL";
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "-t") == 0 && i + 1 < argc) {
            kind = argv[++i];
        } else if (strcmp(argv[i], "-name") == 0) {
            kind = "GPU";
        } else if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            return ls_finish_output();
        } else {
            ls_die("cannot understand %s; see rocm_agent_enumerator --help", argv[i]);
        }
    }

    bool all = strcmp(kind, "ALL") == 0;
    bool host = all || strcmp(kind, "CPU") == 0, gpus = all || strcmp(kind, "GPU") == 0;
    if (!host && !gpus)
        ls_die("-t must be ALL, GPU or CPU, not %s", kind);

    const struct ls_profile *devices[LS_MAX_DEVICES];
    size_t count = gpus ? ls_configured_devices(LS_AMD, devices) : 0;
    if (host)
        puts("gfx000");
    for (size_t i = 0; i < count; i++)
        puts(devices[i]->architecture);
    return ls_finish_output();
}
