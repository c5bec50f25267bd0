# How tests are built and registered.

if(BUILD_TESTING)
    enable_testing()
    find_package(PkgConfig)
    if(PkgConfig_FOUND)
        pkg_check_modules(CRITERION IMPORTED_TARGET GLOBAL criterion)
    endif()
    if(NOT CRITERION_FOUND)
        message(FATAL_ERROR "Criterion was not found. Install the packages libcriterion-dev and "
            "pkg-config, or configure with -DBUILD_TESTING=OFF.")
    endif()
endif()

# lockstep_add_test(NAME COMMAND word... [TIMEOUT seconds] [ENVIRONMENT NAME=value...]
#                   [LABELS label...])
#
# Registers a test that has a time limit (120 s unless given) and keeps its kernel cache inside the
# build folder. Does nothing when tests are off.
function(lockstep_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" TIMEOUT "COMMAND;ENVIRONMENT;LABELS")
    if(NOT BUILD_TESTING)
        return()
    endif()
    if(NOT arg_TIMEOUT)
        set(arg_TIMEOUT 120)
    endif()
    if(CMAKE_CROSSCOMPILING)
        math(EXPR arg_TIMEOUT "${arg_TIMEOUT} * 20") # under an emulator
    endif()
    set(environment LOCKSTEP_CACHE_DIR=${PROJECT_BINARY_DIR}/kernel-cache ${arg_ENVIRONMENT})
    if(LOCKSTEP_SANITIZE STREQUAL address)
        # gcc 12 guesses the bounds of dynamic thread-local storage, and its leak check can crash on that.
        list(APPEND environment ASAN_OPTIONS=intercept_tls_get_addr=0)
    endif()
    add_test(NAME ${name} COMMAND ${arg_COMMAND})
    set_tests_properties(${name} PROPERTIES
        TIMEOUT ${arg_TIMEOUT} ENVIRONMENT "${environment}" LABELS "${arg_LABELS}")
endfunction()

# lockstep_add_criterion_program(NAME source...)
#
# A Criterion program in the current build folder, where it does not litter bin/.
function(lockstep_add_criterion_program name)
    add_executable(${name} ${ARGN})
    target_link_libraries(${name} PRIVATE PkgConfig::CRITERION lockstep_sanitize)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
