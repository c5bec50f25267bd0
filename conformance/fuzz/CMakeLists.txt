add_executable(lockstep-fuzz
    call_program.c compare_calls.c interpreter.c main.c memory_steps.c sequence.c world.c)
target_link_libraries(lockstep-fuzz PRIVATE conformance_generator)
lockstep_install(lockstep-fuzz bin OPTIONAL)

# What NVIDIA's driver 580 gave on an H100.
foreach(backend cuda musa)
    lockstep_add_test(fuzz-${backend}-calls TIMEOUT 300
        COMMAND lockstep-fuzz --backend ${backend} --compare ${CMAKE_CURRENT_SOURCE_DIR}/h100.calls)
endforeach()
foreach(backend hip musa cuda)
    lockstep_add_test(fuzz-${backend} TIMEOUT 600
        COMMAND lockstep-fuzz --backend ${backend} --count 24 --shrink 60)
endforeach()
