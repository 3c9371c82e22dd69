#pragma once

#include <cuda_runtime.h>

// Starts y = a * x + y on arrays in device memory.
cudaError_t saxpy(int count, float a, const float* x, float* y);
