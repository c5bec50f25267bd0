/* main.cu: runs the cases of one topic (see support.h): `PROGRAM TOPIC buggy|correct`. */
#include "bounds.h"
#include "freed.h"
#include "leaks.h"
#include "meetings.h"
#include "races.h"
#include "streams.h"
#include "values.h"

int
main(int argc, char **argv)
{
    if (argc != 3)
        return 2;
    const bool bug = strcmp(argv[2], "buggy") == 0;
    for (const Case &each : Case::all()) {
        if (strcmp(each.topic, argv[1]) != 0)
            continue;
        each.run(bug);
        const auto status = API(DeviceSynchronize)();
        OK(bug && status != API(Success) ? API(DeviceReset)() : status);
    }
    puts("finished");
    return 0;
}
