# Builds CUDA sources with cocl, without CMake's CUDA language. The names are those of Coriander's file.
#
#   cocl_add_executable(NAME [EXCLUDE_FROM_ALL] source...)
#   cocl_add_library(NAME [STATIC|SHARED|MODULE] [EXCLUDE_FROM_ALL] source...)
#
# Sources named *.cu or *.cu.cc go through cocl, with the target's include folders, definitions, COMPILE_FLAGS and
# CXX_STANDARD, and with the list COCL_FLAGS. The target cocl::cocl is the runtime with its headers.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

get_filename_component(COCL_PATH "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
set(COCL_BIN "${COCL_PATH}/bin")
set(COCL_LIB "${COCL_PATH}/lib")
set(COCL_TOOLKIT_DIR "${COCL_LIB}/cocl/toolkit")
set(COCL_INCLUDE "${COCL_TOOLKIT_DIR}/include")
set(COCL_CMAKE "${CMAKE_CURRENT_LIST_FILE}")
set(COCL_CMAKE_DIR "${CMAKE_CURRENT_LIST_DIR}")
set(COCL_LIBRARIES cocl::cocl)
set(Coriander_LIBRARIES cocl::cocl)

if(NOT TARGET cocl::cocl)
  add_executable(cocl::compiler IMPORTED GLOBAL)
  set_target_properties(cocl::compiler PROPERTIES IMPORTED_LOCATION "${COCL_BIN}/cocl")
  add_library(cocl::cocl SHARED IMPORTED GLOBAL)
  set_target_properties(cocl::cocl PROPERTIES IMPORTED_LOCATION "${COCL_LIB}/libcocl.so.1" IMPORTED_SONAME libcocl.so.1
                                              INTERFACE_INCLUDE_DIRECTORIES "${COCL_INCLUDE}")
endif()

# Coriander's users include this file, and link these by name. A project that only finds the package is written for
# CUDA, and may have a clblast of its own.
if(NOT CMAKE_FIND_PACKAGE_NAME)
  set_property(GLOBAL PROPERTY COCL_CORIANDER_FLAG --coriander)
  set_target_properties(cocl::cocl PROPERTIES INTERFACE_LINK_LIBRARIES "${COCL_LIB}/libclew.so")
  foreach(_cocl_name cocl clblast clew easycl)
    if(NOT TARGET ${_cocl_name})
      add_library(${_cocl_name} ALIAS cocl::cocl)
    endif()
  endforeach()
endif()

function(_cocl_compile target source)
  get_filename_component(source "${source}" ABSOLUTE)
  get_filename_component(name "${source}" NAME)
  string(MD5 folder "${source}")
  set(object "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${folder}/${name}.o")
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  set(standard "$<TARGET_PROPERTY:${target},CXX_STANDARD>")
  get_property(coriander GLOBAL PROPERTY COCL_CORIANDER_FLAG)
  # COMPILE_FLAGS is one string, perhaps set later. cocl splits an options file into words.
  file(GENERATE OUTPUT "${object}.options" CONTENT "$<TARGET_PROPERTY:${target},COMPILE_FLAGS>")
  add_custom_command(OUTPUT "${object}"
                     COMMAND cocl::compiler -forward-unknown-to-host-compiler -fPIC "$<IF:$<CONFIG:Debug>,-g,-O3>"
                             "$<$<BOOL:${includes}>:-I$<JOIN:${includes},;-I>>"
                             "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
                             "$<$<BOOL:${standard}>:-std=c++${standard}>" --options-file "${object}.options"
                             ${coriander} ${COCL_FLAGS} -MD -MF "${object}.d" -c "${source}" -o "${object}"
                     DEPENDS "${source}" "${object}.options"
                     DEPFILE "${object}.d"
                     COMMENT "Building CUDA object ${name}.o with cocl"
                     COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE "${object}")
endfunction()

function(_cocl_add_sources target)
  foreach(source IN LISTS ARGN)
    if(source MATCHES "\\.cu(\\.cc)?$")
      _cocl_compile(${target} "${source}")
    else()
      target_sources(${target} PRIVATE "${source}")
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)
  # Set as properties, this leaves the caller both signatures of target_link_libraries.
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES cocl::cocl)
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES cocl::cocl)
endfunction()

function(cocl_add_executable name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "" "")
  add_executable(${name})
  set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ${arg_EXCLUDE_FROM_ALL})
  _cocl_add_sources(${name} ${arg_UNPARSED_ARGUMENTS})
endfunction()

function(cocl_add_library name)
  set(keywords "^(STATIC|SHARED|MODULE|EXCLUDE_FROM_ALL)$")
  set(options ${ARGN})
  set(sources ${ARGN})
  list(FILTER options INCLUDE REGEX ${keywords})
  list(FILTER sources EXCLUDE REGEX ${keywords})
  add_library(${name} ${options})
  _cocl_add_sources(${name} ${sources})
endfunction()

cmake_policy(POP)
