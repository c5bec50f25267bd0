lockstep_add_library(hsa-runtime64 ${CMAKE_CURRENT_SOURCE_DIR}/versions.map hsa.c)
target_link_libraries(hsa-runtime64 PRIVATE lockstep)
set_target_properties(hsa-runtime64 PROPERTIES SUFFIX .so.1)
