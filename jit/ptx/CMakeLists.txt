# The PTX front end. Its parser uses no LLVM, so that it can be fuzzed alone.

set(parser lexer.c parse.c parse_operands.c parse_variables.c text.c tree.c types.c)
list(TRANSFORM parser PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
set_property(GLOBAL PROPERTY LOCKSTEP_PTX_PARSER ${parser})

target_sources(lockstep_compiler PRIVATE ${parser}
    atomics.c barriers.c bits.c comparisons.c control.c conversions.c depots.c fragments.c
    functions.c instructions.c integers.c lines.c matrices.c memory.c modifiers.c module.c
    operands.c real_values.c reals.c rebase_counters.c recover_pointers.c restore_guards.c
    settle_nans.c shorthand.c special_registers.c symbols.c textures.c variables.c video.c warps.c)
