add_executable(lockstep-fuzz
    call_program.c compare_calls.c interpreter.c main.c memory_steps.c sequence.c world.c)
target_link_libraries(lockstep-fuzz PRIVATE conformance_generator)
install(TARGETS lockstep-fuzz DESTINATION bin OPTIONAL)
