# Kernels that aim at the engine's own mechanisms. Random kernels (conformance/generator) cover
# their combinations.

foreach(architecture gfx1100 gfx90a)
    lockstep_add_hip_program(engine_${architecture} SOURCES kernels.hip
        OPTIONS -O1 --offload-arch=${architecture} LINK_OPTIONS ${CRITERION_LDFLAGS})
    lockstep_add_test(engine_${architecture} COMMAND ${engine_${architecture}_PATH} -j1 TIMEOUT 300)
endforeach()
lockstep_add_test(engine_reference COMMAND ${engine_gfx1100_PATH} -j1 TIMEOUT 300
    ENVIRONMENT LOCKSTEP_ENGINE=reference)
lockstep_add_test(engine_avx2 COMMAND ${engine_gfx1100_PATH} -j1 TIMEOUT 300
    ENVIRONMENT LOCKSTEP_ISA=avx2)
lockstep_add_test(engine_baseline_one_thread COMMAND ${engine_gfx1100_PATH} -j1 TIMEOUT 300
    ENVIRONMENT LOCKSTEP_ISA=baseline LOCKSTEP_THREADS=1)

lockstep_add_hip_program(engine_faults SOURCES faults.hip OPTIONS -O1
    LINK_OPTIONS ${CRITERION_LDFLAGS})
lockstep_add_test(engine_faults COMMAND ${engine_faults_PATH} -j1)
lockstep_add_test(engine_faults_reference COMMAND ${engine_faults_PATH} -j1
    ENVIRONMENT LOCKSTEP_ENGINE=reference)

add_executable(engine_client client.c)
target_link_libraries(engine_client PRIVATE amdhip64 lockstep_sanitize)
target_include_directories(engine_client PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(engine_client PRIVATE __HIP_PLATFORM_AMD__)
set_target_properties(engine_client PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

lockstep_add_criterion_program(engine_loading loading_test.c)
target_compile_definitions(engine_loading PRIVATE CLIENT="$<TARGET_FILE:engine_client>"
    LLVM_TOOLS="${LOCKSTEP_LLVM_BINDIR}"
    LLVM_LIBRARY="${LOCKSTEP_LLVM_LIBRARY}")
add_dependencies(engine_loading engine_client)
lockstep_add_test(engine_loading COMMAND engine_loading -j1)
