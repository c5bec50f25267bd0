# What the driver API's libraries export and print. Their behaviour is tested in conformance/driver.

lockstep_add_test(driver-names COMMAND ${Python3_EXECUTABLE} -B
    ${CMAKE_CURRENT_SOURCE_DIR}/check_names.py ${CMAKE_C_COMPILER} ${PROJECT_BINARY_DIR})

add_executable(musa-told told.c)
target_include_directories(musa-told PRIVATE ${PROJECT_BINARY_DIR}/include/musa)
target_link_libraries(musa-told PRIVATE musa lockstep_sanitize)
add_dependencies(musa-told lockstep_headers)
set_target_properties(musa-told PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
string(CONCAT log
    "muMemAlloc_v2.address=0x[0-9a-f]+, size=16. = MUSA_ERROR_NOT_INITIALIZED: muInit has not"
    ".*= MUSA_ERROR_INVALID_CONTEXT: the thread has no current context"
    ".*machine code.*rebuild it from source with Lockstep's mcc.*= MUSA_ERROR_NO_BINARY_FOR_GPU"
    ".*undocumented table.*rebuild it with.*= MUSA_ERROR_NOT_SUPPORTED")
lockstep_add_test(driver-log COMMAND musa-told ENVIRONMENT LOCKSTEP_LOG=errors)
set_tests_properties(driver-log PROPERTIES PASS_REGULAR_EXPRESSION "${log}")

# The cases about streams again, through the _ptsz and _ptds twins.
lockstep_add_test(driver-per-thread COMMAND lockstep-conform --backend cuda-per-thread --jobs 1
    driver/stream driver/event driver/word driver/launch)
