# Mirrors the public headers into the build folder, so that it is a whole prefix that can be moved.
# Each header under cuda/ also gets a twin under musa/, which rename.py makes.

file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h *.hpp *.def)

function(musa_twin result header)
    string(REPLACE cuda musa twin ${header})
    string(REPLACE /nvrtc /mtrtc twin ${twin})
    string(REGEX REPLACE "/cu([A-Z])" "/mu\\1" twin ${twin})
    set(${result} ${twin} PARENT_SCOPE)
endfunction()

set(copies)
set(cuda_headers ${headers})
list(FILTER cuda_headers INCLUDE REGEX "^cuda/")
foreach(header ${cuda_headers})
    musa_twin(twin ${header})
    # A header written for MUSA alone takes the twin's place.
    if(twin IN_LIST headers)
        continue()
    endif()
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${twin})
    add_custom_command(OUTPUT ${copy}
        COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/rename.py
            ${CMAKE_CURRENT_SOURCE_DIR}/${header} ${copy}
        DEPENDS rename.py ${CMAKE_CURRENT_SOURCE_DIR}/${header} COMMENT "Making ${twin}" VERBATIM)
    list(APPEND copies ${copy})
    cmake_path(GET twin PARENT_PATH folder)
    install(FILES ${copy} DESTINATION include/${folder})
endforeach()

# The named constants are the same in every language, but for their prefix.
set(constants_header ${CMAKE_CURRENT_SOURCE_DIR}/hip/hip_math_constants.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${constants_header})
file(READ ${constants_header} constants)
string(REPLACE hip_math_constants math_constants constants "${constants}")
foreach(vendor cuda musa)
    string(TOUPPER ${vendor}RT_ prefix)
    string(REPLACE HIP_ ${prefix} text "${constants}")
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${vendor}/math_constants.h)
    file(CONFIGURE OUTPUT ${copy} CONTENT "${text}" @ONLY)
    list(APPEND copies ${copy})
    install(FILES ${copy} DESTINATION include/${vendor})
endforeach()

# A header that has gone from the source must not go on satisfying an #include.
file(GLOB_RECURSE mirrored RELATIVE ${CMAKE_CURRENT_BINARY_DIR}
    ${CMAKE_CURRENT_BINARY_DIR}/*.h ${CMAKE_CURRENT_BINARY_DIR}/*.hpp
    ${CMAKE_CURRENT_BINARY_DIR}/*.def)
# These are generated in runtime/.
list(FILTER mirrored EXCLUDE REGEX "^(cuda|musa)/(cuda|musa)((_runtime)?_functions|Typedefs).h$")
foreach(header ${mirrored})
    if(NOT header IN_LIST headers AND NOT ${CMAKE_CURRENT_BINARY_DIR}/${header} IN_LIST copies)
        file(REMOVE ${CMAKE_CURRENT_BINARY_DIR}/${header})
    endif()
endforeach()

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
