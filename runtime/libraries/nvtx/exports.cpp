// libnvToolsExt, for programs that declare NVTX's functions themselves or load them by name.
#define COCL_NVTX_LINKAGE extern "C"
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>
#include <nvtx3/nvToolsExtOpenCL.h>
#include <nvtx3/nvToolsExtSync.h>
