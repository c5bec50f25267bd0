/* library_files.h: the headers whose lines a report skips, to name the user's call instead. */
#ifndef LS_LIBRARY_FILES_H
#define LS_LIBRARY_FILES_H

#include <stdbool.h>
#include <string.h>

static inline bool
ls_is_library_file(const char *file)
{
    static const char *const marks[] = {"include/hip/",   "include/lockstep/", "include/cuda/",
                                        "include/musa/",  "include/c++/",      "/__clang_",
                                        "-linux/include/" /* NVIDIA's toolkit */};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strstr(file, marks[i]))
            return true;
    return false;
}

#endif
