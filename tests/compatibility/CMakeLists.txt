# The two promises: programs keep linking, and what users stored keeps opening. Nothing in stored/ may
# ever be changed or made again; a new version of a format adds a file.

if(LOCKSTEP_SANITIZE)
    return()
endif()

lockstep_add_test(compatibility_exports
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check-exports ${PROJECT_BINARY_DIR})

lockstep_add_criterion_program(compatibility_stored stored_test.c ../tools/shell.c)
target_compile_definitions(compatibility_stored PRIVATE STORED="${CMAKE_CURRENT_SOURCE_DIR}/stored"
    $<TARGET_PROPERTY:tools_shell,INTERFACE_COMPILE_DEFINITIONS>)
lockstep_add_test(compatibility_stored COMMAND compatibility_stored --jobs 1 TIMEOUT 300)
