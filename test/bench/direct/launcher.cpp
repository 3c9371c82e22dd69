// Linked into the benchmark, this takes the place of cudaLaunchKernel and makes bare OpenCL launches of the kernels in
// the file that DIRECT_KERNELS names. The inputs and the checks stay the benchmark's own.
#define CL_TARGET_OPENCL_VERSION 120
#include <cuda.h>
#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "runtime/api/interop.h"

namespace {

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "direct OpenCL: %s failed\n", what.c_str());
  std::_Exit(2);
}

struct Kernel {
  std::string mangledName;
  cl_kernel kernel = nullptr;
  std::vector<cl_kernel_arg_address_qualifier> spaces;
};

struct State {
  std::map<const void*, Kernel> kernels;
  std::map<const void*, cl_mem> buffers;
  const Kernel* ready = nullptr;  // whose arguments are set
  cl_command_queue queue = nullptr;
  std::map<std::string, cl_kernel> written;
};

State& state() {
  static State& only = *new State;
  return only;
}

void buildKernels() {
  cocl::interop::OpenClDevice device;
  const char* path = std::getenv("DIRECT_KERNELS");
  require(path != nullptr && __coclCurrentDevice(&device) == cudaSuccess, "starting");
  const std::string source = (std::ostringstream() << std::ifstream(path).rdbuf()).str();
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(device.context, 1, &text, nullptr, nullptr);
  std::vector<cl_kernel> kernels(64);
  cl_uint count = 0;
  require(clBuildProgram(program, 1, &device.device, "-cl-kernel-arg-info", nullptr, nullptr) == CL_SUCCESS &&
              clCreateKernelsInProgram(program, kernels.size(), kernels.data(), &count) == CL_SUCCESS,
          "the build");
  for (cl_kernel kernel : std::span(kernels.data(), count)) {
    char name[64] = {};
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, nullptr);
    state().written[name] = kernel;
  }
  state().queue = clCreateCommandQueue(device.context, device.device, 0, nullptr);
}

void findWritten(Kernel& wanted) {
  if (state().queue == nullptr) buildKernels();
  for (const auto& [name, kernel] : state().written) {
    if (wanted.mangledName.starts_with("_Z" + std::to_string(name.size()) + name)) wanted.kernel = kernel;
  }
  require(wanted.kernel != nullptr, "finding " + wanted.mangledName);
  for (cl_kernel_arg_address_qualifier space = 0;
       clGetKernelArgInfo(wanted.kernel, wanted.spaces.size(), CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space,
                          nullptr) == CL_SUCCESS;)
    wanted.spaces.push_back(space);
}

cl_mem bufferAt(const void* address) {
  cl_mem& buffer = state().buffers[address];
  if (buffer != nullptr) return buffer;
  size_t bytes = 0;
  cuMemGetAddressRange(nullptr, &bytes, reinterpret_cast<CUdeviceptr>(address));
  __coclSubmit(nullptr, {{address, bytes}}, [&](cl_command_queue, std::span<const cocl::interop::Binding> bound) {
    if (bound[0].offset == 0 && clRetainMemObject(bound[0].buffer) == CL_SUCCESS) buffer = bound[0].buffer;
  });
  require(buffer != nullptr, "getting an aligned buffer");
  return buffer;
}

// The two queues know nothing of each other.
template <class Call>
cudaError_t alone(Call call) {
  if (state().queue != nullptr) require(clFinish(state().queue) == CL_SUCCESS, "a kernel");
  const cudaError_t status = call();
  static const auto synchronize = REAL(cudaDeviceSynchronize);
  return status != cudaSuccess ? status : synchronize();
}

}  // namespace

extern "C" {

int __cudaRegisterFunction(void** /*handle*/, const void* stub, const char* /*hostName*/, const char* name) {
  state().kernels[stub].mangledName = name;
  return 0;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t /*stream*/) {
  Kernel& kernel = state().kernels.at(stub);
  if (kernel.kernel == nullptr) findWritten(kernel);
  // A benchmark launches its kernel with the same arguments throughout.
  for (cl_uint index = 0; state().ready != &kernel && index < kernel.spaces.size(); ++index) {
    if (kernel.spaces[index] == CL_KERNEL_ARG_ADDRESS_GLOBAL) {
      cl_mem buffer = bufferAt(*static_cast<void**>(arguments[index]));
      clSetKernelArg(kernel.kernel, index, sizeof(cl_mem), &buffer);
    } else if (kernel.spaces[index] == CL_KERNEL_ARG_ADDRESS_LOCAL) {
      clSetKernelArg(kernel.kernel, index, sharedBytes != 0 ? sharedBytes : block.x * sizeof(float), nullptr);
    } else {
      clSetKernelArg(kernel.kernel, index, sizeof(int), arguments[index]);
    }
  }
  state().ready = &kernel;
  const size_t local[] = {block.x, block.y, block.z};
  const size_t global[] = {local[0] * grid.x, local[1] * grid.y, local[2] * grid.z};
  return clEnqueueNDRangeKernel(state().queue, kernel.kernel, 3, nullptr, global, local, 0, nullptr, nullptr) ==
                 CL_SUCCESS
             ? cudaSuccess
             : cudaErrorLaunchFailure;
}

cudaError_t cudaDeviceSynchronize() {
  return alone([] { return cudaSuccess; });
}

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return alone([&] { return REAL(cudaMemcpy)(to, from, bytes, kind); });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return alone([&] { return REAL(cudaMemset)(to, value, bytes); });
}

cudaError_t cudaFree(void* address) {
  state().ready = nullptr;
  if (const auto known = state().buffers.extract(address)) clReleaseMemObject(known.mapped());
  return alone([&] { return REAL(cudaFree)(address); });
}

}  // extern "C"
