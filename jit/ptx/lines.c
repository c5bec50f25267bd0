/* lines.c: source locations. They come from .loc; in an input with no .file, each statement's
 * place is its own line of PTX, so that reports still point somewhere. */
#include "jit/ptx/translator.h"

#include <string.h>

static LLVMDIBuilderRef debug;
static LLVMMetadataRef subprogram, current;
static struct ls_map scopes; /* from a file's name to its scope in this function */
static struct ls_map latest; /* from a place without its chain to the last one with it */

static LLVMMetadataRef
file_named(const char *name)
{
    return LLVMDIBuilderCreateFile(debug, name, strlen(name), "", 0);
}

static LLVMMetadataRef
new_location(uint32_t line, uint32_t column, LLVMMetadataRef scope, LLVMMetadataRef inlined_at)
{
    return LLVMDIBuilderCreateDebugLocation(ls_ir.context, line, column, scope, inlined_at);
}

void
ls_ptx_begin_lines(const struct ls_ptx *t, LLVMValueRef function)
{
    if (!debug)
        debug = ls_new_line_tables(t->unit->name);
    subprogram = ls_add_subprogram(debug, t->unit->name, function);
    scopes = latest = (struct ls_map){0};
    current = new_location(0, 0, subprogram, NULL);
    LLVMSetCurrentDebugLocation2(LS_B, current);
}

static LLVMMetadataRef
location_of(const struct ls_ptx *t, struct ls_ptx_place place, LLVMMetadataRef inlined_at)
{
    const struct ls_ptx_file *file = t->unit->files;
    while (file && file->number != place.file)
        file = file->next;
    if (!file)
        ls_ptx_fail(t, ".loc names the file %u, which no .file declares", place.file);
    if (!ls_map_get(&scopes, file->name))
        ls_map_put(
            &scopes, file->name,
            LLVMDIBuilderCreateLexicalBlockFile(debug, subprogram, file_named(file->name), 0));
    return new_location(place.line, place.column, ls_map_get(&scopes, file->name), inlined_at);
}

/* `inlined_at` names only the caller's place. An earlier .loc told where that is inlined. */
void
ls_ptx_note_location(const struct ls_ptx *t, const struct ls_ptx_statement *location)
{
    const struct ls_ptx_place *places = location->places;
    if (!places[0].line || !t->unit->files)
        return;
    LLVMMetadataRef caller = places[1].line ? location_of(t, places[1], NULL) : NULL;
    if (caller && ls_map_get(&latest, caller))
        caller = ls_map_get(&latest, caller);
    current = location_of(t, places[0], caller);
    ls_map_put(&latest, location_of(t, places[0], NULL), current);
}

void
ls_ptx_locate(const struct ls_ptx *t)
{
    LLVMSetCurrentDebugLocation2(LS_B, t->unit->files ? current
                                                      : new_location(t->line, 1, subprogram, NULL));
}

void
ls_ptx_finish_lines(void)
{
    if (debug)
        LLVMDIBuilderFinalize(debug);
}
