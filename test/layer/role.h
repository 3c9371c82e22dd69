// The GPU that the layer makes of the installed device. It reports that GPU's limits, and enforces them.
//
//   OPENCL_LAYERS=$PWD/build/test/layer/libcocl_layer.so COCL_LAYER=small-gpu+kernel-group=128 ./app
//
// COCL_LAYER is a list of items joined by `+`. An item is one of the fields below, by the name beside it, or one of the
// whole GPUs in role.cpp.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace cocl::layer {

struct Role {
  std::string text;      // COCL_LAYER
  std::string platform;  // platform=NAME
  std::string name;      // name=NAME

  size_t group = SIZE_MAX;  // group=N: work-items in a group
  size_t statedGroup = 0;   // stated-group=N: the same for a kernel with reqd_work_group_size, as AMD's extension tells
  size_t axis = SIZE_MAX;   // axis=N: work-items along each axis of a group
  size_t kernelGroup = SIZE_MAX;  // kernel-group=N: the limit of each kernel, as when its registers lower it
  size_t silentGroup = SIZE_MAX;  // silent-group=N: a limit that only CL_OUT_OF_RESOURCES at a launch reveals
  size_t globalSize = SIZE_MAX;   // global-size=N: work-items along each axis of a launch
  size_t executionUnits = 0;      // execution-units=N: Intel's compute units, of which 16 make a core
  size_t subGroupAnswer = 0;      // sub-group-answer=N: the width that is reported for groups of at least N
  size_t matrixUnit = 0;          // matrix-unit=N: Intel's matrix functions for halves and bfloat16, in sub-groups of N

  size_t pciBus = 0;  // pci-bus=N: the device is the first on that bus

  size_t local = SIZE_MAX;   // local=BYTES
  size_t buffer = SIZE_MAX;  // buffer=BYTES: the largest
  // Sizes above which memory is full, and CL_OUT_OF_RESOURCES says so.
  size_t fullAtCreation = SIZE_MAX;  // full-at-creation=BYTES: of a buffer
  size_t fullAtLaunch = SIZE_MAX;    // full-at-launch=BYTES: of a kernel's buffer
  size_t fullAtTransfer = SIZE_MAX;  // full-at-transfer=BYTES: of a read, write, copy or fill

  bool lacksDouble = false;     // no-double
  bool lacksAtomics64 = false;  // no-atomics64
  // break=NAME: a program that calls this built-in does not build. corrupt=NAME: its result is one too large.
  std::vector<std::string> broken;
  std::vector<std::string> corrupted;
  std::string fatal;            // crash=TEXT: building a program with this text in it ends the process
  bool hasDotProducts = false;  // dot-products: cl_khr_integer_dot_product, for packed bytes

  bool hasSvm = false;           // svm: coarse-grained
  bool hasHostUsm = false;       // host-usm: a buffer that is made from it is a copy, as on Intel's discrete GPUs
  bool hasFixedBuffers = false;  // fixed-buffers: cl_ext_buffer_device_address
  // unrestricted-size: Intel's flag lifts `buffer`, for kernels that were built with Intel's option for that.
  bool hasUnrestrictedSize = false;
  // float-addition: AMD's built-in that adds floats in global memory.
  bool hasFloatAddition = false;
  // evicts: a kernel crashes on memory that is neither among its arguments nor in its lists. Every command blocks.
  bool evicts = false;
  // orders-by-overlap: the process ends at a command that ROCm could start before the kernel ahead of it has ended.
  bool ordersByOverlap = false;
};

const Role& role();

}  // namespace cocl::layer
