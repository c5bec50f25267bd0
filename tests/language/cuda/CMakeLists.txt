# The device language of CUDA, and of MUSA from the same files renamed.

set(files intrinsics lanes small_floats)
set(rename ${PROJECT_SOURCE_DIR}/include/rename.py)
set(renamed)
foreach(file ${files})
    set(copy ${CMAKE_CURRENT_BINARY_DIR}/${file}.mu)
    add_custom_command(OUTPUT ${copy}
        COMMAND ${Python3_EXECUTABLE} -B ${rename} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.cu ${copy}
        DEPENDS ${rename} ${file}.cu VERBATIM)
    list(APPEND renamed ${copy})
endforeach()
list(TRANSFORM files APPEND .cu)

lockstep_add_hip_program(language_cuda COMPILER lockstep_cc SOURCES ${files} assembly.cu
    OPTIONS -O0 LINK_OPTIONS ${CRITERION_LDFLAGS})
lockstep_add_test(language_cuda COMMAND ${language_cuda_PATH} --jobs 1 TIMEOUT 300)

lockstep_add_hip_program(language_musa COMPILER mcc SOURCES ${renamed}
    OPTIONS -O1 -Xarch_host -O0 --offload-arch=mp_31,mp_22 LINK_OPTIONS ${CRITERION_LDFLAGS})
lockstep_add_test(language_musa_mp_31 COMMAND ${language_musa_PATH} --jobs 1
    ENVIRONMENT LOCKSTEP_DEVICES=mp_31 TIMEOUT 300)

# mp_21 has the warps of mp_22, and so runs its code.
foreach(run mp_22:vector mp_21:reference)
    string(REPLACE : ";" run ${run})
    list(GET run 0 device)
    list(GET run 1 engine)
    lockstep_add_test(language_musa_${device}
        COMMAND ${language_musa_PATH} --jobs 1 --filter lanes/*
        ENVIRONMENT LOCKSTEP_DEVICES=${device} LOCKSTEP_ENGINE=${engine} TIMEOUT 300)
endforeach()
