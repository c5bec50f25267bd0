# CPack reads this for each kind of package, and again as a script once the files are gathered.
#
# Debian's package lies in /opt. Only `lockstep` itself is linked into /usr, so that nothing shadows a
# real ROCm's or CUDA's compilers or libraries.

if(NOT CPACK_GENERATOR STREQUAL DEB)
    return()
endif()
if(NOT CPACK_PRE_BUILD_SCRIPTS)
    set(CPACK_PACKAGING_INSTALL_PREFIX /opt/lockstep)
    set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_FILE})
    return()
endif()

foreach(path bin/lockstep share/doc/lockstep share/man/man1/lockstep.1
        share/bash-completion/completions/lockstep)
    get_filename_component(folder ${CPACK_TEMPORARY_DIRECTORY}/usr/${path} DIRECTORY)
    file(MAKE_DIRECTORY ${folder})
    file(CREATE_LINK /opt/lockstep/${path} ${CPACK_TEMPORARY_DIRECTORY}/usr/${path} SYMBOLIC)
endforeach()
