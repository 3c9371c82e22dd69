# Where a package of NVIDIA's has its headers in a system folder, cocl searches lib/cocl/absent/PACKAGE after its own
# headers and before that folder. So a header that cocl lacks stops the build, and is not taken from NVIDIA.
set(list_file ${CMAKE_CURRENT_LIST_DIR}/foreign_headers.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
file(STRINGS ${list_file} lines REGEX "^[^#]")

file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/lib/cocl/absent)
foreach(line IN LISTS lines)
  string(REPLACE " " ";" headers ${line})
  list(POP_FRONT headers package)
  foreach(header IN LISTS headers)
    file(WRITE ${PROJECT_BINARY_DIR}/lib/cocl/absent/${package}/${header}
         "#error \"cocl does not provide ${header}, and cannot use NVIDIA's\"\n")
  endforeach()
endforeach()
