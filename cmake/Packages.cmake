# `cpack` in the build folder makes a Debian package and a tarball that works wherever it is unpacked.

install(FILES README.md LICENSE DESTINATION share/doc/lockstep)
install(DIRECTORY docs examples DESTINATION share/doc/lockstep)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME lockstep)
set(CPACK_PACKAGE_CONTACT "The Lockstep developers")
set(CPACK_PACKAGE_DESCRIPTION "Runs HIP, MUSA and CUDA programs on the host's processor, and checks,
debugs and profiles their kernels.")
set(CPACK_PACKAGE_FILE_NAME lockstep-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageKinds.cmake)
set(CPACK_THREADS 0)

set(llvm ${LOCKSTEP_LLVM_MAJOR})
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
# dpkg-shlibdeps adds the libraries that are linked. These are run, or opened when they are needed.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${llvm}, clang-tools-${llvm}, lld-${llvm}, llvm-${llvm}, \
libclang-rt-${llvm}-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gdb, rocm-device-libs")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, libegl1, libomp-dev")
include(CPack)
