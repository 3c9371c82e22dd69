// Linked into the benchmark, this takes the place of cudaLaunchKernel and makes bare OpenCL launches of the kernels in
// the folder that DIRECT_KERNELS names. The inputs and the checks stay the benchmark's own.
//
// A kernel there has the CUDA kernel's name and arguments, except that:
// - A struct is passed as its fields, each named STRUCT_FIELD.
// - A texture object is an image, which holds the floats that were last copied to an array.
// - A `constant` argument comes last, and holds what was last copied to a variable.
// - A `local` argument comes last too, and gets the launch's dynamic shared memory, or a float for each thread.
#define CL_TARGET_OPENCL_VERSION 120
#include <cuda.h>
#include <dlfcn.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <utility>

#include "runtime/api/interop.h"

namespace {

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

constexpr cl_mem_flags kCopiedInput = CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR;

void require(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "direct OpenCL: %s failed\n", what.c_str());
  std::_Exit(2);
}

struct Parameter {
  cl_kernel_arg_address_qualifier space = 0;
  bool isImage = false;
  bool isField = false;
};

struct Kernel {
  std::string name;
  cl_kernel kernel = nullptr;
  std::vector<Parameter> parameters;
};

struct State {
  std::map<const void*, Kernel> kernels;
  std::map<const void*, cl_mem> buffers;
  const Kernel* ready = nullptr;  // whose arguments are set
  cl_command_queue queue = nullptr;
  cl_mem constants = nullptr;
  cl_mem image = nullptr;
};

State& state() {
  static State& only = *new State;
  return only;
}

cocl::interop::OpenClDevice currentDevice() {
  cocl::interop::OpenClDevice device;
  require(__coclCurrentDevice(&device) == cudaSuccess, "starting");
  return device;
}

std::string deviceText(cl_device_info item) {
  std::string text(16384, '\0');
  clGetDeviceInfo(currentDevice().device, item, text.size() - 1, text.data(), nullptr);
  return text.c_str();  // NOLINT(readability-redundant-string-cstr): it ends at the first zero
}

// The newest version of the language shows the kernels all that the device has.
std::string buildOptions() {
  std::string options = "-cl-kernel-arg-info";
  if (deviceText(CL_DEVICE_VERSION).starts_with("OpenCL 3")) options += " -cl-std=CL3.0";
  // With Debian's libclc, Mesa cannot link fma, nor the built-in functions that call it.
  std::string platform(256, '\0');
  clGetPlatformInfo(currentDevice().platform, CL_PLATFORM_NAME, platform.size(), platform.data(), nullptr);
  if (platform.starts_with("rusticl")) options += " -DBROKEN_FMA";
  if (deviceText(CL_DEVICE_EXTENSIONS).find("cl_intel_subgroup_matrix_multiply_accumulate") != std::string::npos) {
    constexpr cl_device_info kSubGroupSizes = 0x4108;
    std::array<size_t, 8> sizes{};
    clGetDeviceInfo(currentDevice().device, kSubGroupSizes, sizeof sizes, sizes.data(), nullptr);
    options += " -DMATRIX_WIDTH=" + std::to_string(sizes[0]);
  }
  return options;
}

// Each kernel is a program of its own, so that one which a device cannot build does not stop the others.
void build(Kernel& wanted) {
  const cocl::interop::OpenClDevice device = currentDevice();
  const char* folder = std::getenv("DIRECT_KERNELS");
  require(folder != nullptr, "reading DIRECT_KERNELS");
  const std::ifstream file(std::string(folder) + "/" + wanted.name + ".cl");
  require(file.is_open(), "finding " + wanted.name);
  const std::string source = (std::ostringstream() << file.rdbuf()).str();
  const char* text = source.c_str();
  cl_program program = clCreateProgramWithSource(device.context, 1, &text, nullptr, nullptr);
  if (clBuildProgram(program, 1, &device.device, buildOptions().c_str(), nullptr, nullptr) != CL_SUCCESS) {
    std::string log(16384, '\0');
    clGetProgramBuildInfo(program, device.device, CL_PROGRAM_BUILD_LOG, log.size() - 1, log.data(), nullptr);
    std::fprintf(stderr, "%s\n", log.c_str());
  }
  wanted.kernel = clCreateKernel(program, wanted.name.c_str(), nullptr);
  require(wanted.kernel != nullptr, "building " + wanted.name);
  if (state().queue == nullptr) state().queue = clCreateCommandQueue(device.context, device.device, 0, nullptr);

  const auto ask = [&](cl_kernel_arg_info item, size_t bytes, void* answer) {
    return clGetKernelArgInfo(wanted.kernel, wanted.parameters.size(), item, bytes, answer, nullptr) == CL_SUCCESS;
  };
  for (cl_kernel_arg_address_qualifier space = 0; ask(CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space);) {
    std::string type(64, '\0');
    std::string name(64, '\0');
    ask(CL_KERNEL_ARG_TYPE_NAME, type.size(), type.data());
    ask(CL_KERNEL_ARG_NAME, name.size(), name.data());
    wanted.parameters.push_back({space, type.starts_with("image"), name.find('_') != std::string::npos});
  }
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

void setArguments(const Kernel& kernel, void** arguments, size_t localBytes) {
  size_t fieldsEnd = 0;
  for (cl_uint index = 0; index < kernel.parameters.size(); ++index) {
    const auto set = [&](size_t bytes, const void* value) {
      require(clSetKernelArg(kernel.kernel, index, bytes, value) == CL_SUCCESS,
              "setting an argument of " + kernel.name);
    };
    const auto [space, isImage, isField] = kernel.parameters[index];
    if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
      set(localBytes, nullptr);
    } else if (space == CL_KERNEL_ARG_ADDRESS_CONSTANT) {
      set(sizeof(cl_mem), &state().constants);
    } else {
      if (!isField && std::exchange(fieldsEnd, 0) != 0) ++arguments;
      const size_t bytes = space == CL_KERNEL_ARG_ADDRESS_GLOBAL ? sizeof(void*) : sizeof(int);
      const size_t offset = (fieldsEnd + bytes - 1) / bytes * bytes;
      const void* value = static_cast<const char*>(*arguments) + offset;
      cl_mem memory = isImage ? state().image : nullptr;
      if (!isImage && space == CL_KERNEL_ARG_ADDRESS_GLOBAL) memory = bufferAt(*static_cast<void* const*>(value));
      set(bytes, memory != nullptr ? static_cast<const void*>(&memory) : value);
      if (isField) {
        fieldsEnd = offset + bytes;
      } else {
        ++arguments;
      }
    }
  }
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
  char* start = nullptr;
  const size_t length = std::strtoul(name + std::strlen("_Z"), &start, 10);
  state().kernels[stub].name.assign(start, length);
  return 0;
}

cudaError_t cudaLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t sharedBytes,
                             cudaStream_t /*stream*/) {
  Kernel& kernel = state().kernels.at(stub);
  if (kernel.kernel == nullptr) build(kernel);
  // A benchmark launches its kernel with the same arguments throughout.
  if (state().ready != &kernel)
    setArguments(kernel, arguments, sharedBytes != 0 ? sharedBytes : block.x * sizeof(float));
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

cudaError_t cudaMemcpyToSymbol(const void* /*symbol*/, const void* from, size_t bytes, size_t /*offset*/,
                               cudaMemcpyKind /*kind*/) {
  state().constants = clCreateBuffer(currentDevice().context, kCopiedInput, bytes, const_cast<void*>(from), nullptr);
  return state().constants != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t /*array*/, size_t /*x*/, size_t /*y*/, const void* from, size_t pitch,
                                size_t rowBytes, size_t rows, cudaMemcpyKind /*kind*/) {
  const cl_image_format format = {CL_R, CL_FLOAT};
  cl_image_desc shape{};
  shape.image_type = CL_MEM_OBJECT_IMAGE2D;
  shape.image_width = rowBytes / sizeof(float);
  shape.image_height = rows;
  shape.image_row_pitch = pitch;
  state().image =
      clCreateImage(currentDevice().context, kCopiedInput, &format, &shape, const_cast<void*>(from), nullptr);
  return state().image != nullptr ? cudaSuccess : cudaErrorMemoryAllocation;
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
