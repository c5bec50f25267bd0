# The public headers of the driver API, and their renaming into MUSA's.

set(include ${PROJECT_BINARY_DIR}/include)
set(check_syntax -fsyntax-only -Wall -Wextra -Werror -I${include}/cuda -I${include}/musa
    ${CMAKE_CURRENT_SOURCE_DIR}/both_vendors.h)
lockstep_add_test(headers-as-c COMMAND ${LOCKSTEP_CLANG} -x c -std=c11 -pedantic ${check_syntax})
lockstep_add_test(headers-as-c++ COMMAND ${LOCKSTEP_CLANG} -x c++ -std=c++11 ${check_syntax})

lockstep_add_test(headers-renaming COMMAND ${Python3_EXECUTABLE} -B -m doctest
    ${PROJECT_SOURCE_DIR}/include/rename.py)

find_program(LOCKSTEP_NVCC nvcc)
if(LOCKSTEP_NVCC)
    file(REAL_PATH ${LOCKSTEP_NVCC} nvcc)
    cmake_path(GET nvcc PARENT_PATH folder)
    if(EXISTS ${folder}/../include/cuda.h)
        lockstep_add_test(headers-match-the-toolkit
            COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/compare_layouts.py
                ${LOCKSTEP_CLANG} ${folder}/../include/cuda.h ${include}/cuda/cuda.h)
        set_tests_properties(headers-match-the-toolkit PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endif()
