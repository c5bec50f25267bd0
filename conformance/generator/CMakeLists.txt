add_executable(random-kernels
    arithmetic.c generate.c generate_access.c generate_loop.c generate_statement.c generate_value.c
    kernel.c main.c model.c model_memory.c model_value.c print.c print_access.c print_statement.c
    print_value.c repair.c run.c shrink.c trial.c)
target_include_directories(random-kernels PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(random-kernels PRIVATE __HIP_PLATFORM_AMD__)
target_link_libraries(random-kernels PRIVATE amdhip64 lockstep_sanitize)
set_target_properties(random-kernels PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

lockstep_add_test(random_kernels COMMAND random-kernels --seed 32 --count 48 --shrink 60 TIMEOUT 600)

add_custom_target(random-kernels-long
    COMMAND random-kernels --seed 1000 --count 5000 --failures 10 --save ${CMAKE_CURRENT_BINARY_DIR}
    USES_TERMINAL VERBATIM)
