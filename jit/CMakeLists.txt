# The JIT has three parts, and only the last two use LLVM:
#   lockstep_jit      in the core library: images, the cache, and the line to the compiler
#   lockstep-jit      the compiler, a process of its own
#   lockstep-orc.so   the linker, which the core loads at the first kernel

find_path(LOCKSTEP_XXHASH_INCLUDEDIR xxhash.h)
if(NOT LOCKSTEP_XXHASH_INCLUDEDIR)
    message(FATAL_ERROR "xxhash.h was not found. Install the package libxxhash-dev.")
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(DECOMPRESSORS IMPORTED_TARGET GLOBAL liblz4 libzstd)
if(NOT DECOMPRESSORS_FOUND)
    message(FATAL_ERROR "LZ4 or zstd was not found. Install the packages liblz4-dev and libzstd-dev.")
endif()

add_subdirectory(devlib)

add_library(lockstep_llvm INTERFACE)
target_include_directories(lockstep_llvm SYSTEM INTERFACE ${LOCKSTEP_LLVM_INCLUDEDIR})
target_link_libraries(lockstep_llvm INTERFACE ${LOCKSTEP_LLVM_LIBRARY})

add_library(lockstep_compiler STATIC
    amdgpu/assembly.c amdgpu/buffers.c amdgpu/intrinsics.c amdgpu/split_assembly.c
    compiler/build.c compiler/codegen.c compiler/data_segment.c compiler/describe.c compiler/ir.c
    compiler/flow.c compiler/line_table.c compiler/llvm_versions.c compiler/module.c
    compiler/pipeline.c
    compiler/primitives.c compiler/sites.c compiler/static_variables.c compiler/support.c
    debug/adapt_debug_info.c debug/declare_gpu_variables.c debug/nodes.c debug/park_threads.c
    debug/pin_source.c
    emit/arithmetic.c emit/atomics.c emit/chunks.c emit/composite.c emit/control.c emit/function.c
    emit/division.c emit/gang.c emit/homes.c
    emit/instruction.c emit/lane_loop.c emit/lanes.c emit/memory.c emit/primitive.c
    emit/probe.c emit/narrow_gathers.c emit/ranges.c emit/tuples.c emit/widen_masks.c
    front/define_arithmetic.c front/expand_memory.c front/extract_kernel.c
    front/fold_launch_facts.c front/fuse_multiply_add.c front/indirect_calls.c front/inline_calls.c
    front/insert_probes.c front/link_library.c front/lower_addresses.c front/lower_arguments.c
    front/lower_exits.c front/normalize_flow.c
    front/lower_intrinsics.c front/lower_variables.c front/refuse_leftovers.c front/simplify.c
    load/wire.c
    probe/describe_probes.c probe/mark_unset.c probe/origins.c probe/probe_optimized.c
    probe/probe_source.c probe/table.c probe/taints.c probe/written_pointers.c
    reference/emit_reference_code.c reference/insert_meetings.c
    simt/choose_sweep.c simt/group_accesses.c simt/patterns.c simt/racing_loads.c simt/serialize_loops.c
    simt/divergence.c simt/insert_yields.c simt/layout.c simt/lower_private.c
    simt/lower_thread_ids.c simt/segments.c simt/shape_rules.c simt/shapes.c
    simt/dependent_lanes.c simt/free_lanes.c simt/spill_carried.c simt/widen_indices.c
    simt/addresses.c simt/choose_streams.c simt/gangs.c simt/prefetch_tiles.c simt/split_gathers.c
    simt/unroll_walks.c)
add_subdirectory(ptx)
# The C++ library is for its demangler.
target_link_libraries(lockstep_compiler PUBLIC lockstep_llvm m -l:libstdc++.so.6)

add_executable(lockstep-jit compiler/main.c)
target_link_libraries(lockstep-jit PRIVATE lockstep_compiler)

add_library(lockstep-orc MODULE load/bfloat.c load/orc.c)
target_link_libraries(lockstep-orc PRIVATE lockstep_llvm)

set_target_properties(lockstep-jit lockstep-orc PROPERTIES
    PREFIX "" C_VISIBILITY_PRESET hidden INSTALL_RPATH "" INSTALL_RPATH_USE_LINK_PATH ON
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lockstep
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lockstep)
lockstep_install(lockstep-jit lib/lockstep)
lockstep_install(lockstep-orc lib/lockstep)

add_library(lockstep_jit OBJECT
    load/cache.c load/cache_folder.c
    load/decode.c load/error.c load/fat_binary.c load/host.c load/image.c load/join.c
    load/linker.c load/program.c load/request.c load/wire.c ptx/text.c)
target_include_directories(lockstep_jit SYSTEM PRIVATE ${LOCKSTEP_XXHASH_INCLUDEDIR})
target_compile_definitions(lockstep_jit PRIVATE LS_LLVM_VERSION="${LOCKSTEP_LLVM_VERSION}"
    LS_LLVM_PACKAGE="libllvm${LOCKSTEP_LLVM_MAJOR}")
target_link_libraries(lockstep_jit PRIVATE lockstep_sanitize PkgConfig::DECOMPRESSORS
    Threads::Threads ${CMAKE_DL_LIBS})
add_dependencies(lockstep_jit lockstep-jit lockstep-orc lockstep_devlib)
