/* sites.h: places in the user's source. An instruction's site is its innermost location outside
 * the device headers, so a fault in atomicAdd is reported where atomicAdd was called. */
#ifndef LS_SITES_H
#define LS_SITES_H

#include "jit/compiler/ir.h"

/* Numbers the site at first sight; 0 if the instruction has none. */
uint32_t ls_site_of(LLVMValueRef instruction);
/* NULL for 0. */
const struct ls_site *ls_site_numbered(uint32_t number);
void ls_write_sites(struct ls_writer *result);

/* As ls_refuse, with the instruction's file and line in front. */
_Noreturn __attribute__((format(printf, 3, 4))) void
ls_refuse_at(LLVMValueRef instruction, enum ls_jit_code code, const char *format, ...);

/* Whether it is defined outside the device headers and the device library. */
bool ls_is_users_scope(LLVMMetadataRef scope);
bool ls_is_users_function(LLVMValueRef function);

/* For a module that has no debug information yet. */
LLVMDIBuilderRef ls_new_line_tables(const char *file);
LLVMMetadataRef ls_new_subprogram(LLVMDIBuilderRef tables, const char *file_name, const char *name);

/* Machine code carries site numbers as its line numbers. Debuggable code needs the true lines, and
 * carries them as its columns. */
LLVMMetadataRef ls_debuggable_location(LLVMValueRef instruction);
void ls_sites_begin_function(LLVMValueRef function);
LLVMMetadataRef ls_site_location(LLVMValueRef function, uint32_t site);
void ls_sites_finish(void);

/* line_table.c: reads those numbers back, as struct ls_code_row. */
void ls_write_code_rows(LLVMMemoryBufferRef object, bool from_columns, struct ls_writer *result);

#endif
