# Builds programs and modules with the compilers of this very build, as a user would. A COMPILER is
# the target hipcc (the default), mcc or lockstep_cc. Each function makes a target NAME, writes into
# the current build folder, and sets NAME_PATH to the file.

# Runs a compiler on one source, and again whenever it, the source or a header of it changes.
function(lockstep_compile compiler output source)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH output BASE_DIRECTORY ${PROJECT_BINARY_DIR} OUTPUT_VARIABLE shown)
    # Not -MD, which clang ignores when it compiles for the device alone.
    set(depfile -Xpreprocessor -dependency-file -Xpreprocessor ${output}.d
        -Xpreprocessor -MT -Xpreprocessor ${output} -Xpreprocessor -sys-header-deps)
    add_custom_command(OUTPUT ${output}
        COMMAND ${compiler} -Wall -Wextra $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror> -I${PROJECT_SOURCE_DIR}
            ${ARGN} ${depfile} ${source} -o ${output}
        DEPENDS ${source} ${compiler} lockstep_headers
        DEPFILE ${output}.d
        COMMENT "Building device object ${shown}" COMMAND_EXPAND_LISTS VERBATIM)
endfunction()

function(lockstep_compile_hip output source)
    lockstep_compile(hipcc ${output} ${source} ${ARGN})
endfunction()

# lockstep_add_hip_program(NAME SOURCES file... [OPTIONS flag...] [LINK_OPTIONS flag...]
#                          [COMPILER target])
#
# OPTIONS, such as --offload-arch=gfx90a, -O0 or -fgpu-rdc, are used for linking too.
# A Criterion program adds LINK_OPTIONS ${CRITERION_LDFLAGS}.
function(lockstep_add_hip_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" COMPILER "SOURCES;OPTIONS;LINK_OPTIONS")
    if(NOT arg_COMPILER)
        set(arg_COMPILER hipcc)
    endif()
    set(folder ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir)
    file(MAKE_DIRECTORY ${folder})
    set(objects)
    foreach(source ${arg_SOURCES})
        cmake_path(GET source FILENAME file)
        lockstep_compile(${arg_COMPILER} ${folder}/${file}.o ${source} -c ${arg_OPTIONS})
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
        COMMAND ${arg_COMPILER} -Qunused-arguments ${sanitizer} ${arg_OPTIONS} ${objects}
            ${arg_LINK_OPTIONS} -o ${program}
        DEPENDS ${objects} COMMENT "Linking program ${name}" VERBATIM)
    add_custom_target(${name} ALL DEPENDS ${program})
    set(runtime_of_hipcc amdhip64)
    set(runtime_of_mcc musart)
    set(runtime_of_lockstep_cc cudart)
    add_dependencies(${name} ${runtime_of_${arg_COMPILER}})
    set(${name}_PATH ${program} PARENT_SCOPE)
endfunction()

# lockstep_add_code_object(NAME SOURCE file [OPTIONS flag...] [COMPILER target])
#
# Writes NAME.hipfb, NAME.mubin or NAME.fatbin, for hipModuleLoad, muModuleLoad or cuModuleLoad.
function(lockstep_add_code_object name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "SOURCE;COMPILER" OPTIONS)
    if(NOT arg_COMPILER)
        set(arg_COMPILER hipcc)
    endif()
    set(extension_of_hipcc hipfb)
    set(extension_of_mcc mubin)
    set(extension_of_lockstep_cc fatbin)
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.${extension_of_${arg_COMPILER}})
    lockstep_compile(${arg_COMPILER} ${object} ${arg_SOURCE} --genco ${arg_OPTIONS})
    add_custom_target(${name} ALL DEPENDS ${object})
    set(${name}_PATH ${object} PARENT_SCOPE)
endfunction()
