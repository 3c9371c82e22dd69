// Images that NVRTC compiled apart are linked at run time, and the driver API binds a module's texture references.
// flags: -lcuda -lnvrtc
#include "check.h"

#include <cuda.h>
#include <nvrtc.h>

#include <string>
#include <vector>

static std::string compile(const char* source, const char* option = "-rdc=true") {
  nvrtcProgram program = nullptr;
  size_t bytes = 0;
  CHECK(nvrtcCreateProgram(&program, source, "unit.cu", 0, nullptr, nullptr) == NVRTC_SUCCESS);
  CHECK(nvrtcCompileProgram(program, 1, &option) == NVRTC_SUCCESS);
  CHECK(nvrtcGetPTXSize(program, &bytes) == NVRTC_SUCCESS);
  std::string image(bytes, '\0');
  CHECK(nvrtcGetPTX(program, image.data()) == NVRTC_SUCCESS);
  nvrtcDestroyProgram(&program);
  return image;
}

static CUresult linkAndLoad(CUmodule* module, std::vector<std::string> images, std::string& log) {
  log.assign(1000, '\0');
  CUjit_option options[] = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  void* values[] = {log.data(), reinterpret_cast<void*>(log.size())};
  CUlinkState link = nullptr;
  CHECK(cuLinkCreate(2, options, values, &link) == CUDA_SUCCESS);
  for (std::string& image : images)
    CHECK(cuLinkAddData(link, CU_JIT_INPUT_PTX, image.data(), image.size(), "", 0, nullptr, nullptr) == CUDA_SUCCESS);
  void* linked = nullptr;
  CUresult status = cuLinkComplete(link, &linked, nullptr);
  if (status == CUDA_SUCCESS) status = cuModuleLoadData(module, linked);
  cuLinkDestroy(link);
  return status;
}

static int run(CUmodule module, const char* name, int* result) {
  CUfunction function = nullptr;
  void* arguments[] = {static_cast<void*>(&result)};
  CHECK(cuModuleGetFunction(&function, module, name) == CUDA_SUCCESS);
  CHECK(cuLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr) == CUDA_SUCCESS);
  CHECK(cuCtxSynchronize() == CUDA_SUCCESS);
  return *result;
}

static void testLinking(int* result) {
  const std::string caller = compile(R"(
    extern __device__ int base;
    __device__ int scaled(int);
    static __device__ int own = 1;
    extern "C" __global__ void call(int* out) { *out = scaled(base) + own; })");
  const std::string callee = compile(R"(
    __device__ int base = 4;
    static __device__ int own = 10;
    __device__ int scaled(int x) { return x * own; }
    extern "C" __global__ void alone(int* out) { *out = scaled(2); })");
  CUmodule module = nullptr;
  std::string log;
  CHECK(linkAndLoad(&module, {caller, callee}, log) == CUDA_SUCCESS);
  CHECK(run(module, "call", result) == 41);
  CHECK(cuModuleLoadData(&module, callee.data()) == CUDA_SUCCESS);
  CHECK(run(module, "alone", result) == 20);

  CHECK(cuModuleLoadData(&module, caller.data()) == CUDA_ERROR_INVALID_IMAGE);
  CHECK(linkAndLoad(&module, {caller}, log) == CUDA_ERROR_INVALID_IMAGE && log.find("scaled") != std::string::npos);
  const std::string whole = compile("__global__ void other() {}", "-rdc=false");
  CHECK(linkAndLoad(&module, {callee, whole}, log) == CUDA_ERROR_NOT_SUPPORTED);
}

static void testTextureReferences(int* result) {
  const std::string image = compile(R"(
    texture<int, 1, cudaReadModeElementType> line;
    texture<float, 2, cudaReadModeElementType> plane;
    extern "C" __global__ void fetch(int* out) { *out = tex1Dfetch(line, 1) + (int)tex2D(plane, 1.0F, 0.5F); })");
  CUmodule module = nullptr;
  CUtexref line = nullptr;
  CUtexref plane = nullptr;
  CUarray array = nullptr;
  CUdeviceptr words = 0;
  const float texels[] = {10, 30};
  const CUDA_ARRAY_DESCRIPTOR shape = {2, 1, CU_AD_FORMAT_FLOAT, 1};
  CHECK(!cuModuleLoadData(&module, image.data()) && !cuModuleGetTexRef(&line, module, "line") &&
        !cuModuleGetTexRef(&plane, module, "plane"));
  CHECK(!cuMemAlloc(&words, 8) && !cuMemsetD32(words, 100, 2));
  CHECK(!cuTexRefSetAddress(nullptr, line, words, 8) && !cuTexRefSetFormat(line, CU_AD_FORMAT_SIGNED_INT32, 1));
  CHECK(!cuArrayCreate(&array, &shape) && !cuMemcpyHtoA(array, 0, texels, sizeof texels));
  CHECK(!cuTexRefSetArray(plane, array, CU_TRSA_OVERRIDE_FORMAT));
  CHECK(run(module, "fetch", result) == 130);
  CHECK(!cuTexRefSetFilterMode(plane, CU_TR_FILTER_MODE_LINEAR));
  CHECK(run(module, "fetch", result) == 120);
}

int main() {
  int* result = nullptr;
  CHECK(cudaMallocManaged(&result, sizeof *result) == cudaSuccess);
  testLinking(result);
  testTextureReferences(result);
  return finish();
}
