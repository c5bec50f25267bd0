# The compiler's analyses and choices, on small pieces of IR. They decide speed, so a kernel's
# result cannot show that one has got worse.

lockstep_add_criterion_program(passes choices_test.c flow_test.c shapes_test.c tuning_test.c support.c)
target_link_libraries(passes PRIVATE lockstep_compiler)
target_compile_definitions(passes PRIVATE LIBRARY_FOLDER="${PROJECT_BINARY_DIR}/lib/lockstep")
add_dependencies(passes lockstep_devlib)
lockstep_add_test(passes COMMAND passes -j1 ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
