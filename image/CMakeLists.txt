file(GLOB ptx_sources CONFIGURE_DEPENDS ptx/*.cpp)
add_library(cocl_image STATIC image.cpp launch_facts.cpp printed_image.cpp target.cpp ${ptx_sources})
target_include_directories(cocl_image PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(cocl_image PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_library(cocl_fatbin STATIC any_module.cpp fatbin.cpp)
target_link_libraries(cocl_fatbin PUBLIC cocl_image PRIVATE cocl_lz4 cocl_zstd)
set_target_properties(cocl_fatbin PROPERTIES CXX_VISIBILITY_PRESET hidden)

# All that decides what the translator makes of a kernel. The kernel cache keeps code only for one such identity.
set(patterns image/* include/* translator/analysis/* translator/ir/* translator/library/* translator/matrix/*
             translator/passes/* translator/printer/* translator/ptx/* translator/server/* translator/sync/*)
list(TRANSFORM patterns PREPEND ${PROJECT_SOURCE_DIR}/)
file(GLOB_RECURSE inputs CONFIGURE_DEPENDS ${patterns})
file(GLOB top_level CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translator/*.*)
list(APPEND inputs ${top_level})
file(GENERATE OUTPUT identity_inputs.txt CONTENT "${inputs}")
add_custom_command(OUTPUT identity.cpp
                   COMMAND ${CMAKE_COMMAND} -DLIST=identity_inputs.txt -DSALT=${COCL_LLVM_VERSION} -DOUTPUT=identity.cpp
                           -P ${CMAKE_CURRENT_SOURCE_DIR}/write_identity.cmake
                   DEPENDS ${inputs}
                   VERBATIM)

add_library(cocl_protocol STATIC protocol.cpp identity.cpp)
target_link_libraries(cocl_protocol PUBLIC cocl_image)
set_target_properties(cocl_protocol PROPERTIES CXX_VISIBILITY_PRESET hidden)
