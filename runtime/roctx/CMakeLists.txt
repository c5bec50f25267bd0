lockstep_add_library(roctx64 ${CMAKE_CURRENT_SOURCE_DIR}/versions.map roctx.c)
target_include_directories(roctx64 PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(roctx64 PRIVATE lockstep)
set_target_properties(roctx64 PROPERTIES SOVERSION 4)
