/* sites.c: see sites.h. */
#include "jit/compiler/sites.h"

#include "jit/library_files.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static struct ls_list sites; /* of struct ls_site; the number is the index plus one */
static struct ls_map numbers;

static const char *
read_file_field(LLVMMetadataRef scope, const char *(*field)(LLVMMetadataRef, unsigned *))
{
    LLVMMetadataRef file = LLVMDIScopeGetFile(scope);
    unsigned length = 0;
    const char *name = file ? field(file, &length) : "";
    return ls_format("%.*s", (int)length, length ? name : "");
}

static const char *
file_of(LLVMMetadataRef location)
{
    return read_file_field(LLVMDILocationGetScope(location), LLVMDIFileGetFilename);
}

bool
ls_is_users_scope(LLVMMetadataRef scope)
{
    return !ls_is_library_file(read_file_field(scope, LLVMDIFileGetFilename));
}

bool
ls_is_users_function(LLVMValueRef function)
{
    LLVMMetadataRef scope = LLVMIsDeclaration(function) ? NULL : LLVMGetSubprogram(function);
    return scope && ls_is_users_scope(scope);
}

static LLVMMetadataRef
users_location(LLVMMetadataRef location)
{
    while (LLVMDILocationGetInlinedAt(location) &&
           (LLVMDILocationGetLine(location) == 0 || ls_is_library_file(file_of(location))))
        location = LLVMDILocationGetInlinedAt(location);
    return location;
}

uint32_t
ls_site_of(LLVMValueRef instruction)
{
    LLVMMetadataRef inner = LLVMInstructionGetDebugLoc(instruction);
    if (!inner)
        return 0;
    uint32_t *number = ls_map_get(&numbers, inner);
    if (number)
        return *number;

    LLVMMetadataRef location = users_location(inner);
    number = ls_map_get(&numbers, location);
    if (!number) {
        number = LS_NEW(uint32_t, 1);
        struct ls_site *site = LS_NEW(struct ls_site, 1);
        *site = (struct ls_site){
            file_of(location),
            read_file_field(LLVMDILocationGetScope(location), LLVMDIFileGetDirectory),
            LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location)};
        if (site->line) {
            ls_list_add(&sites, site);
            *number = (uint32_t)sites.count;
        }
        ls_map_put(&numbers, location, number);
    }
    ls_map_put(&numbers, inner, number);
    return *number;
}

const struct ls_site *
ls_site_numbered(uint32_t number)
{
    return number ? sites.items[number - 1] : NULL;
}

LLVMMetadataRef
ls_debuggable_location(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (!location || !LLVMGetSubprogram(ls_function_of(instruction)))
        return NULL;
    location = users_location(location);
    return LLVMDIBuilderCreateDebugLocation(
        ls_ir.context, LLVMDILocationGetLine(location), ls_site_of(instruction),
        LLVMDILocationGetScope(location), LLVMDILocationGetInlinedAt(location));
}

void
ls_write_sites(struct ls_writer *result)
{
    ls_write_number(result, sites.count + 1);
    for (size_t i = 0; i <= sites.count; i++) {
        const struct ls_site *site =
            i ? sites.items[i - 1] : &(struct ls_site){.file = "", .folder = ""};
        ls_write_string(result, site->file);
        ls_write_string(result, site->folder);
        ls_write_number(result, site->line);
        ls_write_number(result, site->column);
    }
}

void
ls_refuse_at(LLVMValueRef instruction, enum ls_jit_code code, const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    uint32_t number = ls_site_of(instruction);
    if (!number)
        ls_refuse(code, "%s", text);
    const struct ls_site *site = sites.items[number - 1];
    ls_refuse(code, "%s:%u:%u: %s", site->file, site->line, site->column, text);
}

static LLVMDIBuilderRef debug;

static void
set_module_flag(const char *name, unsigned value)
{
    if (!LLVMGetModuleFlag(ls_ir.module, name, strlen(name)))
        LLVMAddModuleFlag(ls_ir.module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                          LLVMValueAsMetadata(ls_i32(value)));
}

LLVMDIBuilderRef
ls_new_line_tables(const char *file)
{
    set_module_flag("Debug Info Version", LLVMDebugMetadataVersion());
    LLVMDIBuilderRef tables = LLVMCreateDIBuilder(ls_ir.module);
    LLVMDIBuilderCreateCompileUnit(tables, LLVMDWARFSourceLanguageC,
                                   LLVMDIBuilderCreateFile(tables, file, strlen(file), "", 0), "",
                                   0, true, "", 0, 0, "", 0, LLVMDWARFEmissionLineTablesOnly, 0,
                                   false, false, "", 0, "", 0);
    return tables;
}

LLVMMetadataRef
ls_new_subprogram(LLVMDIBuilderRef tables, const char *file_name, const char *name)
{
    LLVMMetadataRef file = LLVMDIBuilderCreateFile(tables, file_name, strlen(file_name), "", 0);
    LLVMMetadataRef type = LLVMDIBuilderCreateSubroutineType(tables, file, NULL, 0, LLVMDIFlagZero);
    return LLVMDIBuilderCreateFunction(tables, file, name, strlen(name), "", 0, file, 0, type, true,
                                       true, 0, LLVMDIFlagZero, true);
}

void
ls_sites_begin_function(LLVMValueRef function)
{
    if (!debug)
        debug = ls_new_line_tables("sites");
    LLVMSetSubprogram(function, ls_new_subprogram(debug, "sites", "f"));
}

LLVMMetadataRef
ls_site_location(LLVMValueRef function, uint32_t site)
{
    return LLVMDIBuilderCreateDebugLocation(ls_ir.context, site, 0, LLVMGetSubprogram(function),
                                            NULL);
}

void
ls_sites_finish(void)
{
    LLVMDIBuilderFinalize(debug);
}
