# Builds HIP programs and code objects with the hipcc of this very build, as a user would.
# Each function makes a target NAME, writes into the current build folder, and sets NAME_PATH to
# the file.

# Runs hipcc on one source, and again whenever hipcc, the source or a header of it changes.
function(lockstep_compile_hip output source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH output BASE_DIRECTORY ${PROJECT_BINARY_DIR} OUTPUT_VARIABLE shown)
    # Not -MD, which clang ignores when it compiles for the device alone.
    set(depfile -Xpreprocessor -dependency-file -Xpreprocessor ${output}.d
        -Xpreprocessor -MT -Xpreprocessor ${output} -Xpreprocessor -sys-header-deps)
    add_custom_command(OUTPUT ${output}
        COMMAND hipcc -Wall -Wextra $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror> -I${PROJECT_SOURCE_DIR}
            ${ARGN} ${depfile} ${source} -o ${output}
        DEPENDS ${source} hipcc lockstep_headers
        DEPFILE ${output}.d
        COMMENT "Building HIP object ${shown}" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

# lockstep_add_hip_program(NAME SOURCES file... [OPTIONS flag...] [LINK_OPTIONS flag...])
#
# OPTIONS, such as --offload-arch=gfx90a, -O0 or -fgpu-rdc, are used for linking too.
# A Criterion program adds LINK_OPTIONS ${CRITERION_LDFLAGS}.
function(lockstep_add_hip_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;OPTIONS;LINK_OPTIONS")
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir)
    file(MAKE_DIRECTORY ${folder})
    set(objects)
    foreach(source ${arg_SOURCES})
        cmake_path(GET source FILENAME file)
        lockstep_compile_hip(${folder}/${file}.o ${source} -c ${arg_OPTIONS})
        list(APPEND objects ${folder}/${file}.o)
    endforeach()

    # A sanitized runtime needs its own compiler's sanitizer library, ahead of all others.
    set(sanitizer)
    if(LOCKSTEP_SANITIZE AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
        string(SUBSTRING ${LOCKSTEP_SANITIZE} 0 1 initial)
        set(sanitizer -l${initial}san)
    elseif(LOCKSTEP_SANITIZE)
        set(sanitizer -fsanitize=${LOCKSTEP_SANITIZE})
    endif()

    # In a folder of its own, or Ninja would confuse the file with the target.
    set(program ${CMAKE_CURRENT_BINARY_DIR}/programs/${name})
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/programs)
    add_custom_command(OUTPUT ${program}
        COMMAND hipcc -Qunused-arguments ${sanitizer} ${arg_OPTIONS} ${objects} ${arg_LINK_OPTIONS}
            -o ${program}
        DEPENDS ${objects} COMMENT "Linking HIP program ${name}" VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${program})
    add_dependencies(${name} amdhip64)
    set(${name}_PATH ${program} PARENT_SCOPE)
endfunction()

# lockstep_add_code_object(NAME SOURCE file [OPTIONS flag...])
#
# Writes NAME.hipfb, for hipModuleLoad.
function(lockstep_add_code_object name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" SOURCE OPTIONS)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.hipfb)
    lockstep_compile_hip(${object} ${arg_SOURCE} --genco ${arg_OPTIONS})
    add_custom_target(${name} ALL DEPENDS ${object})
    set(${name}_PATH ${object} PARENT_SCOPE)
endfunction()
