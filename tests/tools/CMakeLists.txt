# These build programs as a user does, and such programs cannot load a sanitized runtime.
if(LOCKSTEP_SANITIZE)
    return()
endif()

foreach(name compiler options queries install random_kernels)
    lockstep_add_criterion_program(tools_${name} ${name}_test.c shell.c)
    target_compile_definitions(tools_${name} PRIVATE
        BUILD_FOLDER="${PROJECT_BINARY_DIR}" SOURCE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
        C_COMPILER="${CMAKE_C_COMPILER}" CMAKE_PROGRAM="${CMAKE_COMMAND}"
        LLVM_FOLDER="${LOCKSTEP_LLVM_BINDIR}")
    lockstep_add_test(tools_${name} COMMAND tools_${name} --jobs 1 TIMEOUT 400)
endforeach()
