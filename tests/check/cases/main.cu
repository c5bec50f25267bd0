/* main.cu: runs the cases of one topic (see support.h): `PROGRAM TOPIC buggy|correct [FIRST]`. */
#include "bounds.h"
#include "freed.h"
#include "leaks.h"
#include "meetings.h"
#include "races.h"
#include "streams.h"
#include "values.h"

#include <string>
#include <unistd.h>

int
main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    const bool bug = strcmp(argv[2], "buggy") == 0;
    for (size_t i = argc > 3 ? std::stoul(argv[3]) : 0; i < Case::all().size(); i++) {
        if (strcmp(Case::all()[i].topic, argv[1]) != 0)
            continue;
        Case::all()[i].run(bug);
        const auto status = API(DeviceSynchronize)();
        if (bug && status != API(Success)) /* the error is for good, so a new process goes on */
            execl(argv[0], argv[0], argv[1], argv[2], std::to_string(i + 1).c_str(), nullptr);
        OK(status);
    }
    puts("finished");
    return 0;
}
