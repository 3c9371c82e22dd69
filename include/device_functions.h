/* CUDA sources have the whole device language already. NVIDIA's other names for parts of it are links to this file. */
#include <cuda_runtime.h>
