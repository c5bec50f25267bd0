# libcuda and libmusa. Both are linked from the same objects, in which every entry point has both
# names. They differ in the names that they export, and in vendor.c.

set(generate ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/generate_driver.py)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(outputs ${generated}/entry_points.c ${generated}/implementation.h)
foreach(vendor cuda musa)
    set(folder include/${vendor})
    set(headers ${vendor}_functions.h ${vendor}Typedefs.h)
    list(TRANSFORM headers PREPEND ${PROJECT_BINARY_DIR}/${folder}/)
    list(APPEND outputs ${headers})
    install(FILES ${headers} DESTINATION ${folder})
endforeach()
file(GLOB table CONFIGURE_DEPENDS api/*.tsv)
add_custom_command(OUTPUT ${outputs}
    COMMAND ${generate} sources ${generated} ${PROJECT_BINARY_DIR}/include
    DEPENDS generate_driver.py driver_table.py ../tables.py ${table}
        ${PROJECT_SOURCE_DIR}/include/rename.py
        ${PROJECT_SOURCE_DIR}/include/cuda/driver_api/result.h
    COMMENT "Generating the entry points of the driver API" VERBATIM)
add_custom_target(driver_generated DEPENDS ${outputs})
add_dependencies(lockstep_headers driver_generated)

add_library(driver_settings INTERFACE)
target_compile_definitions(driver_settings INTERFACE LS_WITH_MUSA)
target_compile_options(driver_settings INTERFACE -fvisibility=hidden -fno-semantic-interposition)
target_include_directories(driver_settings INTERFACE
    ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/vendor.c)
add_library(driver_objects OBJECT ${sources} ${generated}/entry_points.c)
target_link_libraries(driver_objects PRIVATE driver_settings lockstep_sanitize)
add_dependencies(driver_objects driver_generated)
# The entry points only pass arguments on, and there are hundreds.
set_source_files_properties(${generated}/entry_points.c PROPERTIES COMPILE_OPTIONS "-O1;-g1")

foreach(vendor cuda musa)
    set(folder lib)
    if(vendor STREQUAL cuda)
        set(folder lib/cuda) # where it cannot shadow NVIDIA's
    endif()
    lockstep_add_library(${vendor} ${CMAKE_CURRENT_SOURCE_DIR}/${vendor}.map vendor.c
        FOLDER ${folder})
    target_link_libraries(${vendor} PRIVATE
        driver_objects driver_settings lockstep Threads::Threads m)
    set_target_properties(${vendor} PROPERTIES SOVERSION 1)
endforeach()
target_compile_definitions(cuda PRIVATE LS_VENDOR=LS_NVIDIA)
target_compile_definitions(musa PRIVATE LS_VENDOR=LS_MOORE_THREADS)

lockstep_add_test(driver-status-pages COMMAND ${generate} check-status)
