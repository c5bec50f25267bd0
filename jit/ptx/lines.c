/* lines.c: source locations. They come from .loc; in an input with no .file, each statement's
 * place is its own line of PTX, so that reports still point somewhere.
 *
 * A function belongs to the file of its first .loc. Lines of other files count as inlined in it. */
#include "jit/ptx/translator.h"

static LLVMDIBuilderRef debug;
static LLVMMetadataRef subprogram, current;
static const char *own_file;
static struct ls_map scopes; /* from a file's name to the scope of what is inlined from it */
static struct ls_map latest; /* from a place without its chain to the last one with it */

static LLVMMetadataRef
new_location(uint32_t line, uint32_t column, LLVMMetadataRef scope, LLVMMetadataRef inlined_at)
{
    return LLVMDIBuilderCreateDebugLocation(ls_ir.context, line, column, scope, inlined_at);
}

static const char *
file_numbered(const struct ls_ptx *t, uint32_t number)
{
    for (const struct ls_ptx_file *file = t->unit->files; file; file = file->next)
        if (file->number == number)
            return file->name;
    ls_ptx_fail(t, ".loc names the file %u, which no .file declares", number);
}

void
ls_ptx_begin_lines(const struct ls_ptx *t, LLVMValueRef function)
{
    if (!debug)
        debug = ls_new_line_tables(t->unit->name);
    const struct ls_ptx_statement *first = t->unit->files ? t->function->body : NULL;
    while (first && first->kind != LS_PTX_LOCATION)
        first = first->next;
    own_file = first ? file_numbered(t, first->places[0].file) : t->unit->name;
    subprogram = ls_new_subprogram(debug, own_file, ls_demangled(ls_name(function)));
    LLVMSetSubprogram(function, subprogram);
    latest = (struct ls_map){0};
    current = new_location(first ? first->places[0].line : 0, 0, subprogram, NULL);
    LLVMSetCurrentDebugLocation2(LS_B, current);
}

static LLVMMetadataRef
location_of(const struct ls_ptx *t, struct ls_ptx_place place, LLVMMetadataRef caller)
{
    const char *file = file_numbered(t, place.file);
    if (file == own_file && !caller)
        return new_location(place.line, place.column, subprogram, NULL);
    if (!ls_map_get(&scopes, file))
        ls_map_put(&scopes, file, ls_new_subprogram(debug, file, "inlined"));
    return new_location(place.line, place.column, ls_map_get(&scopes, file),
                        caller ? caller : new_location(0, 0, subprogram, NULL));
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
