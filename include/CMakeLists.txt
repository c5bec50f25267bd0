# Mirrors the public headers into the build folder, so that it is a whole prefix that can be moved.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h *.hpp *.def)

# A header that has gone from the source must not go on satisfying an #include.
file(GLOB_RECURSE mirrored RELATIVE ${CMAKE_CURRENT_BINARY_DIR}
    ${CMAKE_CURRENT_BINARY_DIR}/*.h ${CMAKE_CURRENT_BINARY_DIR}/*.hpp
    ${CMAKE_CURRENT_BINARY_DIR}/*.def)
foreach(header ${mirrored})
    if(NOT header IN_LIST headers)
        file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${header})
    endif()
endforeach()

set(copies)
foreach(header ${headers})
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${header})
    add_custom_command(OUTPUT ${copy}
        COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${copy}
        DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${header} COMMENT "Copying ${header}" VERBATIM)
    list(APPEND copies ${copy})
    cmake_path(GET header PARENT_PATH folder)
    install(FILES ${header} DESTINATION include/${folder})
endforeach()
add_custom_target(lockstep_headers ALL DEPENDS ${copies})
