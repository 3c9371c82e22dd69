/* The name that NVTX 2 had for this header. */
#include "nvtx3/nvToolsExtOpenCL.h"
