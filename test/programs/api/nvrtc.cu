// Run-time compilation: NVRTC with an in-memory header, a macro and name expressions; its PTX loaded and
// launched through the driver API; a module's global variable; and the log of a failed compile.
// flags: -lnvrtc -lcuda
#include "check.h"

#include <cuda.h>
#include <nvrtc.h>

#include <string>

// As a Windows editor saves it.
const char* kHeader = "\xEF\xBB\xBF#pragma once\r\ntemplate <class T> __device__ T square(T v) { return v * v; }\r\n";
const char* kSource = R"(
#include "square.h"
typedef long long int int64_t;
#if __CUDA_ARCH__ >= 900
__device__ int offset = 5;
#endif
static __constant__ int bonus;
extern "C" __global__ void bump_offset() { assert(sizeof(int64_t) == 8); offset += STEP + bonus; }
namespace maths {
template <class T> __global__ void squares(T* out, T scale, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = square(T(i)) * scale + offset;
}
}
)";

template <class T>
void check_squares(CUmodule module, const char* name, T scale, int offset) {
  CUfunction function;
  OK(cuModuleGetFunction(&function, module, name));
  int n = 100;
  T* out = device_array<T>(n);
  void* arguments[] = {&out, &scale, &n};
  OK(cuLaunchKernel(function, 4, 1, 1, 32, 1, 1, 0, nullptr, arguments, nullptr));
  const auto got = to_host(out, n);
  for (int i = 0; i < n; ++i) CHECK(got[i] == T(i * i) * scale + offset);
}

int main() {
  nvrtcProgram program, faulty;
  const char *header_name = "square.h", *options[] = {"--std=c++17", "-DSTEP=3", "-arch=compute_90"}, *for_int,
             *for_double;
  OK(nvrtcCreateProgram(&program, kSource, "squares.cu", 1, &kHeader, &header_name));
  OK(nvrtcAddNameExpression(program, "maths::squares<int>"));
  OK(nvrtcAddNameExpression(program, "maths::squares<double>"));
  OK(nvrtcCompileProgram(program, 3, options));
  OK(nvrtcGetLoweredName(program, "maths::squares<int>", &for_int));
  OK(nvrtcGetLoweredName(program, "maths::squares<double>", &for_double));
  CHECK(std::string(for_int) == "_ZN5maths7squaresIiEEvPT_S1_i");
  size_t size = 0;
  OK(nvrtcGetPTXSize(program, &size));
  std::vector<char> ptx(size, 'x');
  OK(nvrtcGetPTX(program, ptx.data()));
  CHECK(ptx.back() == '\0');

  OK(nvrtcCreateProgram(&faulty, "\n__global__ void k() { no_such_name = 1; }\n", "faulty.cu", 0, nullptr, nullptr));
  CHECK(nvrtcCompileProgram(faulty, 0, nullptr) == NVRTC_ERROR_COMPILATION);
  OK(nvrtcGetProgramLogSize(faulty, &size));
  std::string log(size, '\0');
  OK(nvrtcGetProgramLog(faulty, log.data()));
  CHECK(log.find("no_such_name") != log.npos && log.find("faulty.cu") != log.npos);
  OK(nvrtcDestroyProgram(&faulty));

  OK(cudaFree(nullptr));  // Makes the primary context current.
  CUmodule module;
  CUfunction bump;
  CUdeviceptr offset;
  OK(cuModuleLoadData(&module, ptx.data()));
  check_squares(module, for_int, -2, 5);
  CHECK(cuModuleGetFunction(&bump, module, "absent") == CUDA_ERROR_NOT_FOUND);
  OK(cuModuleGetFunction(&bump, module, "bump_offset"));
  OK(cuModuleGetGlobal(&offset, &size, module, "offset"));
  CHECK(size == sizeof(int));
  int value = 40;
  OK(cuMemcpyHtoD(offset, &value, sizeof value));
  CUdeviceptr bonus;
  OK(cuModuleGetGlobal(&bonus, nullptr, module, "bonus"));
  OK(cuMemsetD32(bonus, 100, 1));
  OK(cuLaunchKernel(bump, 1, 1, 1, 1, 1, 1, 0, nullptr, nullptr, nullptr));
  OK(cuMemcpyDtoH(&value, offset, sizeof value));
  CHECK(value == 143);
  check_squares(module, for_double, 0.5, 143);
  OK(cuModuleUnload(module));
  OK(nvrtcDestroyProgram(&program));
  return finish();
}
