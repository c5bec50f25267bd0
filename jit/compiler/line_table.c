/* line_table.c: which machine code belongs to which site, read from the object's DWARF line table.
 *
 * LLVM's C API has no DWARF reader. The table is one that LLVM has just written, with all code in
 * one section, so addresses start at 0 and need no relocation. */
#include "jit/compiler/sites.h"

#include <llvm-c/Object.h>

#include <string.h>

enum opcode {
    EXTENDED,
    COPY,
    ADVANCE_PC,
    ADVANCE_LINE,
    SET_COLUMN = 5,
    CONST_ADD_PC = 8,
};

enum { END_SEQUENCE = 1 };

struct machine {
    const uint8_t *next, *end, *operand_counts;
    uint8_t instruction_size, line_range, opcode_base;
    int8_t line_base;
    int64_t start, address, line, column;
    const int64_t *site; /* the line or the column */
    struct ls_writer rows;
};

static int64_t
read_leb128(struct machine *machine, bool is_signed)
{
    uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = *machine->next++;
        value |= (uint64_t)(byte & 127) << shift;
        if (!(byte & 128))
            return (int64_t)(is_signed && byte & 64 ? value | ~0ull << (shift + 7) : value);
    }
}

static void
read_header(struct machine *machine, const uint8_t *table)
{
    uint32_t length, header_length;
    memcpy(&length, table, sizeof length);
    const uint8_t *field = table + (table[4] >= 5 ? 8 : 6);
    memcpy(&header_length, field, sizeof header_length);
    field += sizeof header_length;
    machine->next = field + header_length;
    machine->end = table + sizeof length + length;
    machine->instruction_size = *field;
    field += table[4] >= 4 ? 3 : 2;
    machine->line_base = (int8_t)field[0];
    machine->line_range = field[1];
    machine->opcode_base = field[2];
    machine->operand_counts = field + 2;
}

static void
add_row(struct machine *machine, int64_t site)
{
    struct ls_code_row row = {(int32_t)(machine->start + machine->address), (uint32_t)site};
    ls_write_raw(&machine->rows, &row, sizeof row);
}

static void
advance(struct machine *machine, int64_t instructions)
{
    machine->address += instructions * machine->instruction_size;
}

static void
step(struct machine *machine)
{
    uint8_t opcode = *machine->next++;
    if (opcode >= machine->opcode_base) {
        int special = opcode - machine->opcode_base;
        advance(machine, special / machine->line_range);
        machine->line += machine->line_base + special % machine->line_range;
        add_row(machine, *machine->site);
    } else if (opcode == EXTENDED) {
        int64_t length = read_leb128(machine, false);
        if (*machine->next == END_SEQUENCE)
            add_row(machine, 0);
        machine->next += length;
    } else if (opcode == COPY) {
        add_row(machine, *machine->site);
    } else if (opcode == ADVANCE_PC) {
        advance(machine, read_leb128(machine, false));
    } else if (opcode == ADVANCE_LINE) {
        machine->line += read_leb128(machine, true);
    } else if (opcode == SET_COLUMN) {
        machine->column = read_leb128(machine, false);
    } else if (opcode == CONST_ADD_PC) {
        advance(machine, (255 - machine->opcode_base) / machine->line_range);
    } else {
        for (unsigned i = 0; i < machine->operand_counts[opcode]; i++)
            read_leb128(machine, false);
    }
}

static int64_t
entry_address(LLVMBinaryRef binary)
{
    LLVMSymbolIteratorRef symbol = LLVMObjectFileCopySymbolIterator(binary);
    while (strcmp(LLVMGetSymbolName(symbol), LS_ENTRY_SYMBOL) != 0)
        LLVMMoveToNextSymbol(symbol);
    return (int64_t)LLVMGetSymbolAddress(symbol);
}

void
ls_write_code_rows(LLVMMemoryBufferRef object, bool from_columns, struct ls_writer *result)
{
    char *message;
    LLVMBinaryRef binary = LLVMCreateBinary(object, ls_ir.context, &message);
    if (!binary)
        ls_refuse(LS_JIT_INTERNAL, "LLVM cannot read its own output: %s", message);

    struct machine machine = {.start = -entry_address(binary), .line = 1};
    machine.site = from_columns ? &machine.column : &machine.line;
    for (LLVMSectionIteratorRef section = LLVMObjectFileCopySectionIterator(binary);
         !LLVMObjectFileIsSectionIteratorAtEnd(binary, section); LLVMMoveToNextSection(section)) {
        const char *name = LLVMGetSectionName(section);
        if (name && strcmp(name, ".debug_line") == 0 && LLVMGetSectionSize(section) > 0)
            read_header(&machine, (const uint8_t *)LLVMGetSectionContents(section));
    }
    while (machine.next < machine.end)
        step(&machine);
    ls_write_bytes(result, machine.rows.bytes, machine.rows.size);
}
