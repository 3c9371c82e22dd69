// Calls that came after OpenCL 1.2. They are looked up at run time, since an old loader lacks some of them. Only a
// driver that reports the feature may be given one.
#pragma once

#include <array>
#include <span>

#include "runtime/device/capabilities.h"
#include "runtime/support/bytes.h"

namespace cocl::runtime::cl {

inline constexpr cl_mem_flags kSvmFineGrainBuffer = 1U << 10;
inline constexpr cl_mem_flags kSvmAtomics = 1U << 11;

// These two return null if there is no room.
void* allocateSvm(cl_context context, cl_mem_flags flags, size_t bytes);
void* allocateHostUsm(const Capabilities& device, cl_context context, cl_mem_flags flags, size_t bytes);
void freeSvm(cl_context context, void* memory);
void freeUsm(const Capabilities& device, cl_context context, void* memory);

// A buffer of cl_ext_buffer_device_address, which never moves.
Buffer createFixedBuffer(cl_context context, size_t bytes);
Address addressOfFixedBuffer(cl_mem buffer);

cl_int setKernelExecInfo(cl_kernel kernel, cl_uint name, std::span<const Address> addresses);

// The width of the kernel's sub-groups in work-groups of this shape; 0 if the driver does not say.
size_t subGroupWidthOf(const Capabilities& device, cl_kernel kernel, const std::array<size_t, 3>& group);

}  // namespace cocl::runtime::cl
