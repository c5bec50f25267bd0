# The device library: C and LLVM IR, compiled for the GPU and linked into one bitcode file. It lies
# in lib/lockstep beside AMD's math library.

set(sources
    aggregates.ll assembly.c barrier.c buffer.c exponential.c float_parts.c grid.c integer.c libc.c
    math_names.c matrix.c ockl_image.c permute.c rounding.c small_floats.c texture.c trigonometric.c
    warp.c workitem.c)

list(APPEND sources ptx_barriers.c ptx_bits.c ptx_matrix.c ptx_memory.c ptx_reals.c ptx_warp.c
    stops.c)

set(flags -O2 -emit-llvm -Xclang -mcode-object-version=none)

# clang-tidy and editors read compile_flags.txt too. As for the rest, results must not depend on
# what the compiler fuses, and the engine does the vectorising.
set(c_flags -I${PROJECT_SOURCE_DIR} @${CMAKE_CURRENT_SOURCE_DIR}/compile_flags.txt
    -ffp-contract=off -fno-math-errno -fno-strict-aliasing -fno-vectorize -fno-slp-vectorize
    -fno-jump-tables -fno-ident -fvisibility=default $<$<BOOL:${LOCKSTEP_WERROR}>:-Werror>)

# A lane may pass a value that it never set to a shuffle that does not read it.
list(APPEND c_flags -Xclang -no-enable-noundef-analysis)

# Lanes disagree, so computing both arms of a choice is cheaper than a branch.
foreach(option phi-node-folding-threshold two-entry-phi-node-folding-threshold
        max-speculation-depth)
    list(APPEND c_flags -mllvm=-${option}=100)
endforeach()

set(parts)
foreach(source ${sources})
    set(part ${CMAKE_CURRENT_BINARY_DIR}/${source}.bc)
    if(source MATCHES "\\.c$")
        set(options ${c_flags} -MD -MF ${part}.d)
        set(depfile DEPFILE ${part}.d)
    else()
        set(options --target=amdgcn-amd-amdhsa -nogpulib -Wno-override-module)
        set(depfile)
    endif()
    add_custom_command(OUTPUT ${part}
        COMMAND ${LOCKSTEP_CLANG} ${flags} ${options} -c ${CMAKE_CURRENT_SOURCE_DIR}/${source}
            -o ${part}
        DEPENDS ${source} compile_flags.txt ${depfile}
        COMMENT "Building device library part ${source}"
        VERBATIM COMMAND_EXPAND_LISTS)
    list(APPEND parts ${part})
endforeach()

set(folder ${PROJECT_BINARY_DIR}/lib/lockstep)
file(MAKE_DIRECTORY ${folder})
add_custom_command(OUTPUT ${folder}/devlib.bc
    COMMAND ${LOCKSTEP_LLVM_BINDIR}/llvm-link ${parts} -o ${folder}/devlib.bc
    DEPENDS ${parts} COMMENT "Linking devlib.bc" VERBATIM)

# Rewritten by this LLVM, so that the engine need not upgrade old bitcode for every kernel.
add_custom_command(OUTPUT ${folder}/ocml.bc
    COMMAND ${LOCKSTEP_LLVM_BINDIR}/opt ${LOCKSTEP_OCML} -o ${folder}/ocml.bc
    DEPENDS ${LOCKSTEP_OCML} COMMENT "Copying ocml.bc" VERBATIM)

add_custom_target(lockstep_devlib ALL DEPENDS ${folder}/devlib.bc ${folder}/ocml.bc)
install(FILES ${folder}/devlib.bc ${folder}/ocml.bc DESTINATION lib/lockstep)
