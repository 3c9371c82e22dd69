add_library(cocl_ptx STATIC
  builder.cpp
  lexer.cpp
  lower_asynchronous.cpp
  lower_bits.cpp
  lower_comparison.cpp
  lower_conversion.cpp
  lower_float.cpp
  lower_inline_ptx.cpp
  lower_integer.cpp
  lower_matrix.cpp
  lower_mbarrier.cpp
  lower_memory.cpp
  lower_synchronization.cpp
  lower_video.cpp
  native.cpp
  operation.cpp
  parser.cpp
  registers.cpp
  special_registers.cpp
  statements.cpp
  thread_state.cpp
  type.cpp
  verbatim.cpp)
target_include_directories(cocl_ptx PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_ptx PRIVATE cocl_llvm)
