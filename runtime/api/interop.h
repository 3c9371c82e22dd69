// How the libraries in runtime/libraries put OpenCL work of their own into a CUDA stream.
// They are built and installed together with libcocl, so this is no public interface.
#pragma once

#include <CL/cl.h>
#include <cuda_runtime_api.h>

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace cocl::interop {

// Memory of any kind that a kernel could use.
struct Operand {
  const void* address = nullptr;
  size_t bytes = 0;
};

// The buffer begins as near to the operand as the device's alignment allows. It is null for an operand of no bytes.
struct Binding {
  cl_mem buffer = nullptr;
  size_t offset = 0;
};

// Enqueues a library's work. It is given a binding for each operand, valid until it returns. It may throw a
// std::exception, whose text the user sees. A graph keeps it and calls it at each launch, so it must own what it uses.
using Work = std::function<void(cl_command_queue, std::span<const Binding>)>;

struct OpenClDevice {
  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  cl_context context = nullptr;
  bool hasDouble = false;
  bool lacksFma = false;
  bool lacksAtomics64 = false;
  bool tellsKernelLimits = false;  // CL_KERNEL_WORK_GROUP_SIZE is true
  bool isCpu = false;
  bool hasMatrixUnits = false;     // other than NVIDIA's
  uint32_t computeCapability = 0;  // of the PTX that runs as it is written, if any does
  size_t vectorBytes = 0;          // of a register
  size_t localBytes = 0;
  bool allowsTf32 = true;
  const char* chosenTile = "";  // COCL_GEMM
};

}  // namespace cocl::interop

// None of these changes the thread's last error.
#pragma GCC visibility push(default)
extern "C" {
cudaError_t __coclSubmit(cudaStream_t handle, std::vector<cocl::interop::Operand> operands, cocl::interop::Work work);
cudaError_t __coclCurrentDevice(cocl::interop::OpenClDevice* device);
// What a library has measured of the current device, in the kernel cache. An unknown key gives an empty text.
cudaError_t __coclRecall(const std::string& key, std::string* text);
cudaError_t __coclRemember(const std::string& key, const std::string& text);
// Gives what cudaLaunchKernel takes for a kernel of the program's, or null if no object has one of that name.
cudaError_t __coclFindKernel(const char* name, const void** kernel);
// Writes a line to stderr, unless that very line was written before.
void __coclReport(const char* message);
}
#pragma GCC visibility pop
