# Completes the build tree as a prefix, and installs it.
include(CMakePackageConfigHelpers)
include(package/foreign_headers.cmake)

set(prefix ${PROJECT_BINARY_DIR})

mirror_toolkit()

file(GLOB_RECURSE build_system_files RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS cocl/*)
foreach(file IN LISTS build_system_files)
  configure_file(${file} ${prefix}/share/${file} COPYONLY)
endforeach()
configure_file(package/cocl-config.cmake ${prefix}/lib/cmake/cocl/cocl-config.cmake COPYONLY)
write_basic_package_version_file(${prefix}/lib/cmake/cocl/cocl-config-version.cmake COMPATIBILITY AnyNewerVersion)
configure_file(package/cocl.pc.in ${prefix}/lib/pkgconfig/cocl.pc @ONLY)
# The name that Coriander's users know.
file(MAKE_DIRECTORY ${prefix}/bin)
file(CREATE_LINK cocl ${prefix}/bin/cocl_py SYMBOLIC)

set(man_page ${CMAKE_CURRENT_BINARY_DIR}/cocl.1)
add_custom_command(OUTPUT ${man_page}
                   COMMAND cocl --help-as=man > options.man
                   COMMAND ${CMAKE_COMMAND} -E cat ${CMAKE_CURRENT_SOURCE_DIR}/package/head.man options.man > ${man_page}
                   DEPENDS cocl package/head.man
                   VERBATIM)
add_custom_target(cocl_man_page ALL DEPENDS ${man_page})

# Headers and libraries under NVIDIA's names stay inside lib/cocl, so that an installation shadows no real toolkit.
install(TARGETS cocl RUNTIME DESTINATION bin)
install(FILES ${prefix}/bin/cocl_py DESTINATION bin)
# The component `runtime` is all that a machine needs to run programs.
install(TARGETS cocl_runtime LIBRARY DESTINATION lib COMPONENT runtime)
install(TARGETS cocl_translator_server RUNTIME DESTINATION lib/cocl/translator COMPONENT runtime)
install(DIRECTORY ${COCL_TRANSLATOR_DIR} DESTINATION lib/cocl COMPONENT runtime FILES_MATCHING PATTERN *.bc PATTERN *.image)
# A program that another compiler has linked names a stub by a path through the toolkit's folders.
install(DIRECTORY ${prefix}/lib/cocl/stubs DESTINATION lib/cocl COMPONENT runtime USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${toolkit}/lib ${toolkit}/loadable ${toolkit}/targets DESTINATION lib/cocl/toolkit COMPONENT runtime
        USE_SOURCE_PERMISSIONS)
install(FILES ${toolkit}/lib64 DESTINATION lib/cocl/toolkit COMPONENT runtime)
install(DIRECTORY ${prefix}/lib/cocl/mirror/lib DESTINATION lib/cocl/mirror COMPONENT runtime)
install(TARGETS cocl_devices RUNTIME DESTINATION lib/cocl)
install(TARGETS cocl_self_test cocl_warm_cache RUNTIME DESTINATION lib/cocl COMPONENT runtime)
install(DIRECTORY ${prefix}/lib/cocl ${prefix}/lib/cmake ${prefix}/lib/pkgconfig DESTINATION lib USE_SOURCE_PERMISSIONS
        REGEX "/lib/cocl/(cocl-devices|cocl-self-test|cocl-warm-cache|stubs|translator|mirror/lib|toolkit/(include|lib|lib64|loadable|targets))$" EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include DESTINATION lib/cocl/toolkit)
install(DIRECTORY cocl DESTINATION share)
install(DIRECTORY examples DESTINATION share/cocl)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/cocl)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION share/doc/cocl)
install(FILES ${man_page} DESTINATION share/man/man1)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The cocl developers")
set(CPACK_PACKAGE_DESCRIPTION "cocl stands in for nvcc, and compiles unchanged CUDA for any OpenCL 1.2 device.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-${COCL_LLVM_MAJOR}, libllvm${COCL_LLVM_MAJOR}, g++, liblz4-1, libzstd1, zlib1g, libclblast1, liblapacke, ocl-icd-libopencl1 | libopencl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "pocl-opencl-icd | opencl-icd, libthrust-dev, libcub-dev, libcu++-dev, libopenblas0")
include(CPack)
