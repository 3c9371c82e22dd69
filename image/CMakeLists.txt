add_library(cocl_image STATIC image.cpp launch_facts.cpp target.cpp)
target_include_directories(cocl_image PUBLIC ${PROJECT_SOURCE_DIR})
set_target_properties(cocl_image PROPERTIES CXX_VISIBILITY_PRESET hidden)
