/* source.c: see source.h. */
#include "runtime/exec/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static FILE *
open_source(struct ls_site site)
{
    char path[4096];
    bool relative = site.file[0] != '/' && site.folder[0];
    snprintf(path, sizeof path, "%s%s%s", relative ? site.folder : "", relative ? "/" : "",
             site.file);
    return fopen(path, "re");
}

char *
ls_source_line(struct ls_site site)
{
    FILE *file = open_source(site);
    if (!file)
        return NULL;
    char *text = NULL;
    size_t capacity = 0;
    uint32_t line = 0;
    while (line < site.line && getline(&text, &capacity, file) >= 0)
        line++;
    fclose(file);
    if (line == site.line && text) {
        text[strcspn(text, "\r\n")] = '\0';
        return text;
    }
    free(text);
    return NULL;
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
