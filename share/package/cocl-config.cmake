# find_package(cocl): all that share/cocl/cocl.cmake defines, and cocl as the CUDA toolkit of what follows.
include("${CMAKE_CURRENT_LIST_DIR}/../../../share/cocl/cocl.cmake")

if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER "${COCL_TOOLKIT_DIR}/bin/nvcc" CACHE FILEPATH "The CUDA compiler" FORCE)
endif()
if(NOT CUDAToolkit_ROOT)
  set(CUDAToolkit_ROOT "${COCL_TOOLKIT_DIR}" CACHE PATH "The CUDA toolkit" FORCE)
endif()
