# What every part may use. It needs only the C library.

set(sources json.c mapped.c markup.c profile.c settings.c source.c text_file.c)

# For liblockstep, which exports it to the other libraries.
add_library(lockstep_base OBJECT ${sources})
target_link_libraries(lockstep_base PRIVATE lockstep_sanitize)

# For the programs. It has no sanitizer, since the compilers have none.
add_library(lockstep_program_base STATIC ${sources} program.c)
