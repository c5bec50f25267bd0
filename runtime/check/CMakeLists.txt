add_library(lockstep_check OBJECT
    accesses.c areas.c attendance.c check.c explain.c explain_host.c explain_race.c findings.c guard.c
    kernels.c order.c races.c readers.c runs.c shadow.c signals.c stacks.c undefined.c wording.c)
target_link_libraries(lockstep_check PUBLIC lockstep_sanitize Threads::Threads ${CMAKE_DL_LIBS})
target_compile_options(lockstep_check PRIVATE -fno-semantic-interposition)
# Their loops run for every access of a checked kernel.
set_source_files_properties(accesses.c readers.c runs.c PROPERTIES COMPILE_OPTIONS -O3)
