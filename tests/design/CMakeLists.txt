foreach(check layers links)
    lockstep_add_test(design_${check}
        COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/${check}.py)
endforeach()
