// VkFFT, with five of its calls redirected.
#pragma once

#include <CL/cl.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>

namespace cocl::fft {

// The work-groups of the transform that this thread is planning.
struct GroupLimit {
  size_t items = 1024;
  cl_device_id asked = nullptr;  // the device, if it tells each kernel's own limit
  size_t ofRefusedKernel = 0;
};
inline thread_local GroupLimit groupLimit;

// VkFFT knows only the device's limit, and a kernel's registers may lower its own.
inline cl_kernel kernelThatFits(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = clCreateKernel(program, name, status);
  if (kernel == nullptr || groupLimit.asked == nullptr) return kernel;
  std::array<size_t, 3> group{};
  size_t limit = SIZE_MAX;
  clGetKernelWorkGroupInfo(kernel, groupLimit.asked, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof group, group.data(),
                           nullptr);
  clGetKernelWorkGroupInfo(kernel, groupLimit.asked, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, nullptr);
  if (group[0] * group[1] * group[2] <= limit) return kernel;
  groupLimit.ofRefusedKernel = limit;
  *status = CL_INVALID_WORK_GROUP_SIZE;
  return kernel;
}

// VkFFT shapes its kernels by the device's vendor and limits. Every device is presented as an NVIDIA GPU, or less, so
// that its kernels are the ones that were tested, and are quick to build on a CPU. Setting the configuration instead
// breaks Bluestein's method, whose own transform would not inherit it.
inline cl_int presentedDeviceInfo(cl_device_id device, cl_device_info name, size_t bytes, void* value,
                                  size_t* written) {
  const cl_int status = clGetDeviceInfo(device, name, bytes, value, written);
  const auto limit = [&]<class T>(T most) {
    for (size_t i = 0; i < bytes / sizeof(T); ++i)
      static_cast<T*>(value)[i] = std::min(static_cast<T*>(value)[i], most);
  };
  if (status != CL_SUCCESS) return status;
  if (name == CL_DEVICE_VENDOR_ID) *static_cast<cl_uint*>(value) = 0x10DE;
  if (name == CL_DEVICE_LOCAL_MEM_SIZE) limit(cl_ulong{48 << 10});
  if (name == CL_DEVICE_MAX_WORK_GROUP_SIZE || name == CL_DEVICE_MAX_WORK_ITEM_SIZES) limit(groupLimit.items);
  return status;
}

// Whether the device of that transform cannot build a call of fma. VkFFT uses it only for speed.
inline thread_local bool lacksFma = false;

inline cl_program programWithoutFma(cl_context context, cl_uint /*count*/, const char** text, const size_t* length,
                                    cl_int* status) {
  std::array<const char*, 2> parts{lacksFma ? "#define fma(a, b, c) ((a) * (b) + (c))\n" : "\n", *text};
  const std::array<size_t, 2> lengths{0, length != nullptr ? *length : 0};
  return clCreateProgramWithSource(context, parts.size(), parts.data(), lengths.data(), status);
}

// VkFFT prints numbers into its kernels, and would change the whole process's locale for that.
class PlainLocale {
 public:
  PlainLocale() = default;
  PlainLocale(const PlainLocale&) = delete;
  PlainLocale& operator=(const PlainLocale&) = delete;
  ~PlainLocale() { freelocale(uselocale(previous_)); }

 private:
  locale_t previous_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
};

}  // namespace cocl::fft

#define clGetDeviceInfo cocl::fft::presentedDeviceInfo
#define clCreateKernel cocl::fft::kernelThatFits
#define clCreateProgramWithSource cocl::fft::programWithoutFma
#define setlocale(category, name) nullptr
#define printf(...) fprintf(stderr, __VA_ARGS__)
#include <vkFFT.h>
#undef clGetDeviceInfo
#undef clCreateKernel
#undef clCreateProgramWithSource
#undef setlocale
#undef printf
