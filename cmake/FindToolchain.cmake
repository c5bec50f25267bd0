# Finds LLVM, the clang of the same version, and AMD's device math library. Sets
#   LOCKSTEP_LLVM_MAJOR, LOCKSTEP_LLVM_BINDIR, LOCKSTEP_LLVM_INCLUDEDIR, LOCKSTEP_LLVM_LIBRARY,
#   LOCKSTEP_LLVM_VERSION, LOCKSTEP_CLANG, LOCKSTEP_OCML
# Pass -DLOCKSTEP_LLVM_CONFIG=PATH to choose an LLVM.

find_program(LOCKSTEP_LLVM_CONFIG NAMES llvm-config-22 llvm-config-19 llvm-config)
if(NOT LOCKSTEP_LLVM_CONFIG)
    message(FATAL_ERROR "LLVM was not found. Install the package llvm-22-dev.")
endif()

function(llvm_config result)
    execute_process(COMMAND ${LOCKSTEP_LLVM_CONFIG} ${ARGN} OUTPUT_VARIABLE text
        OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

llvm_config(LOCKSTEP_LLVM_VERSION --version)
string(REGEX MATCH "^[0-9]+" LOCKSTEP_LLVM_MAJOR ${LOCKSTEP_LLVM_VERSION})
if(LOCKSTEP_LLVM_MAJOR LESS 22 AND NOT LOCKSTEP_LLVM_MAJOR EQUAL 19)
    message(FATAL_ERROR "${LOCKSTEP_LLVM_CONFIG} is LLVM ${LOCKSTEP_LLVM_VERSION}, and Lockstep needs 22 or 19. "
        "Install the package llvm-22-dev, and configure again with --fresh.")
endif()
llvm_config(LOCKSTEP_LLVM_BINDIR --bindir)
llvm_config(LOCKSTEP_LLVM_INCLUDEDIR --includedir)
llvm_config(LOCKSTEP_LLVM_LIBRARY --link-shared --libfiles)
# A cross build runs this machine's programs, and links the other's library.
string(PREPEND LOCKSTEP_LLVM_INCLUDEDIR "${CMAKE_SYSROOT}")
string(PREPEND LOCKSTEP_LLVM_LIBRARY "${CMAKE_SYSROOT}")
if(NOT EXISTS ${LOCKSTEP_LLVM_INCLUDEDIR}/llvm-c/Core.h)
    message(FATAL_ERROR
        "LLVM's headers were not found. Install the package llvm-${LOCKSTEP_LLVM_MAJOR}-dev.")
endif()

find_program(LOCKSTEP_CLANG clang PATHS ${LOCKSTEP_LLVM_BINDIR} NO_DEFAULT_PATH)
if(NOT LOCKSTEP_CLANG)
    message(FATAL_ERROR "clang was not found in ${LOCKSTEP_LLVM_BINDIR}. "
        "Install the package clang-${LOCKSTEP_LLVM_MAJOR}.")
endif()

find_file(LOCKSTEP_OCML ocml.bc PATHS /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE} /usr/lib
    PATH_SUFFIXES amdgcn/bitcode NO_DEFAULT_PATH)
if(NOT LOCKSTEP_OCML)
    message(FATAL_ERROR "ocml.bc was not found. Install the package rocm-device-libs.")
endif()
