/* source.c: see source.h. */
#include "base/source.h"

#include "base/text_file.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *
ls_source_path(struct ls_site site, char path[LS_SOURCE_PATH_SIZE])
{
    bool relative = site.file[0] && site.file[0] != '/' && site.folder[0];
    snprintf(path, LS_SOURCE_PATH_SIZE, "%s%s%s", relative ? site.folder : "", relative ? "/" : "",
             site.file);
    return path;
}

char *
ls_read_source(const char *path)
{
    struct stat about;
    const char *problem;
    bool is_plain = stat(path, &about) == 0 && S_ISREG(about.st_mode);
    return is_plain ? ls_read_text_file(path, &problem) : NULL;
}

char *
ls_source_line(struct ls_site site)
{
    char path[LS_SOURCE_PATH_SIZE];
    char *whole = ls_read_source(ls_source_path(site, path));
    char *rest = whole, *line = NULL;
    for (uint32_t number = 0; number < site.line && (number == 0 || line); number++)
        line = rest && *rest ? strsep(&rest, "\n") : NULL;
    line = line ? strdup(line) : NULL;
    free(whole);
    return line;
}

void
ls_print_source(FILE *out, struct ls_site site)
{
    char *text = ls_source_line(site);
    size_t length = text ? strlen(text) : 0;
    if (length > 0)
        fprintf(out, "%5" PRIu32 " | %s\n", site.line, text);
    if (site.column > 0 && site.column <= length) {
        fputs("      | ", out);
        for (uint32_t i = 0; i + 1 < site.column; i++)
            fputc(text[i] == '\t' ? '\t' : ' ', out);
        fputs("^\n", out);
    }
    free(text);
}
