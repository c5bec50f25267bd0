# The target conformance-faults plants every fault. The test plants one of each kind.

add_library(faulty-cuda MODULE kernel.c memory.c order.c)
target_include_directories(faulty-cuda PRIVATE
    ${PROJECT_SOURCE_DIR}/include/cuda ${PROJECT_BINARY_DIR}/include/cuda)
target_link_libraries(faulty-cuda PRIVATE -Wl,--no-as-needed cuda ${CMAKE_DL_LIBS})
set_target_properties(faulty-cuda PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

set(plant ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/plant.py)
# The runtime API and cuGetProcAddress reach our libcuda's own functions, past the wrapper.
set(run $<TARGET_FILE:lockstep-conform> --backend cuda --exclude driver/lookup
    --library $<TARGET_FILE:faulty-cuda> --runtime-library $<TARGET_FILE:cudart> --timeout 20)

add_custom_target(conformance-faults
    COMMAND ${plant} --cases portable --cases driver -- ${run} USES_TERMINAL VERBATIM)
add_dependencies(conformance-faults conformance-driver conformance-portable-driver)

lockstep_add_test(conformance-fault-sample LABELS conformance
    COMMAND ${plant} --fault wait_for_event_is_dropped --fault long_copy_is_a_byte_short
        --fault empty_grid_is_accepted --fault shuffle_stays_in_half_a_warp
        --cases portable/launch/refuses --cases portable/warp/shuffle
        --cases portable/copy/moves_just_its_bytes --cases portable/order/work_waits/event -- ${run})
