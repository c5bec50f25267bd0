# What the modules FindHIP and FindMUSA have in common: they call a compiler that CMake does not know.

# Defines a language for linking alone.
macro(_lockstep_define_linker language program)
    set(_lockstep_link "\"${program}\" <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
    set(CMAKE_${language}_LINK_EXECUTABLE "${_lockstep_link}")
    set(CMAKE_${language}_CREATE_SHARED_MODULE "${_lockstep_link} -shared")
    set(CMAKE_${language}_CREATE_SHARED_LIBRARY
        "${_lockstep_link} -shared <SONAME_FLAG><TARGET_SONAME>")
    set(CMAKE_${language}_CREATE_STATIC_LIBRARY "<CMAKE_AR> rcs <TARGET> <OBJECTS>")
    set(CMAKE_SHARED_LIBRARY_SONAME_${language}_FLAG "-Wl,-soname,")
    foreach(_lockstep_kind EXECUTABLE SHARED_LIBRARY)
        set(CMAKE_${_lockstep_kind}_RUNTIME_${language}_FLAG "-Wl,-rpath,")
        set(CMAKE_${_lockstep_kind}_RUNTIME_${language}_FLAG_SEP ":")
    endforeach()
endmacro()

# Compiles a source with the target's folders and definitions, and sets `result` to the object.
function(_lockstep_compile result target source compiler)
    string(MAKE_C_IDENTIFIER "${source}" name)
    get_filename_component(source "${source}" ABSOLUTE)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir")
    set(object "${folder}/${name}.o")
    set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
    set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
    file(MAKE_DIRECTORY "${folder}")
    add_custom_command(OUTPUT "${object}"
        COMMAND "${compiler}" -fPIC ${ARGN}
            "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
            "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
            -MD -MF "${object}.d" -c "${source}" -o "${object}"
        DEPENDS "${source}" DEPFILE "${object}.d" COMMAND_EXPAND_LISTS VERBATIM)
    set(${result} "${object}" PARENT_SCOPE)
endfunction()
