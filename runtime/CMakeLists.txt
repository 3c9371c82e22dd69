find_package(Threads REQUIRED)

# Everything below the C entry points. Unit tests and cocl-devices link it too.
add_library(cocl_runtime_core STATIC
  support/background.cpp support/error.cpp support/files.cpp support/settings.cpp support/thread_stacks.cpp
  support/page_faults.cpp support/process_state.cpp support/workers.cpp
  device/attributes.cpp device/capabilities.cpp device/device.cpp device/discovery.cpp device/kernel_cache.cpp
  device/aside_context.cpp device/opencl.cpp device/program.cpp device/registers.cpp
  memory/address_space.cpp memory/allocate.cpp memory/heap.cpp memory/host_views.cpp memory/mirror.cpp
  memory/pager.cpp memory/pool.cpp memory/range_allocator.cpp memory/shared_slab.cpp memory/slab.cpp
  execution/context.cpp execution/event.cpp execution/function.cpp execution/launch.cpp
  execution/dispatch.cpp execution/kernel_resources.cpp execution/plan.cpp
  execution/first_launch.cpp execution/guard.cpp execution/host_atomics.cpp
  execution/mirrored_memory.cpp execution/stream_services.cpp
  execution/module.cpp execution/print_format.cpp execution/services.cpp execution/stream.cpp execution/transfer.cpp
  execution/staged_copy.cpp execution/timings.cpp
  specialization/assumptions.cpp specialization/specializer.cpp
  graph/capture.cpp graph/graph.cpp graph/special_nodes.cpp
  compiler/compilation.cpp
  texture/array.cpp texture/texture.cpp)
target_include_directories(cocl_runtime_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(cocl_runtime_core PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(cocl_runtime_core PUBLIC cocl_image OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

add_library(cocl_runtime SHARED
  api/entry.cpp api/exit.cpp api/interop.cpp api/registry.cpp
  api/runtime_copy.cpp api/runtime_device.cpp api/runtime_launch.cpp api/runtime_memory.cpp api/runtime_stream.cpp
  api/driver_context.cpp api/driver_entry.cpp api/driver_memory.cpp api/driver_module.cpp api/driver_stream.cpp
  api/driver_texture.cpp api/nvrtc.cpp api/per_thread_stream.cpp
  api/runtime_graph.cpp api/runtime_pool.cpp api/runtime_texture.cpp api/texture_references.cpp)
target_link_libraries(cocl_runtime PRIVATE cocl_runtime_core)
target_include_directories(cocl_runtime INTERFACE ${PROJECT_SOURCE_DIR}/include)
# Its threads and its exit handlers outlive a plug-in that loaded it, so it is never unloaded.
target_link_options(cocl_runtime PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
set_target_properties(cocl_runtime PROPERTIES OUTPUT_NAME cocl LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(cocl_runtime cocl_runtime_core PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_executable(cocl_devices list_devices.cpp)
target_link_libraries(cocl_devices PRIVATE cocl_runtime_core)
set_target_properties(cocl_devices PROPERTIES OUTPUT_NAME cocl-devices RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl)
