add_library(conformance_generator OBJECT
    arithmetic.c batch.c generate.c generate_access.c generate_idiom.c generate_loop.c
    generate_statement.c generate_value.c kernel.c library.c model.c model_memory.c model_value.c
    print.c print_access.c print_statement.c print_value.c program.c repair.c run.c shrink.c
    source.c source_statement.c source_value.c trial.c ../backend.c ../report/report.c)
target_link_libraries(conformance_generator PUBLIC lockstep_program_base lockstep_sanitize
    ${CMAKE_DL_LIBS})

add_executable(random-kernels main.c)
target_compile_definitions(random-kernels PRIVATE LS_BUILD_PREFIX="${PROJECT_BINARY_DIR}")
target_link_libraries(random-kernels PRIVATE conformance_generator)
add_dependencies(random-kernels amdhip64)
set_target_properties(random-kernels PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

# The vector engine has far more rules to get wrong, so it gets most of the time.
lockstep_add_test(random_kernels_vector TIMEOUT 600
    COMMAND random-kernels --engine vector --seed 0 --count 160 --shrink 60)
lockstep_add_test(random_kernels_reference TIMEOUT 600
    COMMAND random-kernels --engine reference --seed 0 --count 48 --shrink 60)

add_custom_target(random-kernels-long
    COMMAND random-kernels --seed 1000 --count 5000 --failures 10 --save ${CMAKE_CURRENT_BINARY_DIR}
    USES_TERMINAL VERBATIM)
