#include "runtime/device/probes.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "runtime/device/program.h"
#include "runtime/support/error.h"
#include "runtime/support/process_state.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// Each probe starts with its words all zero, which the compiler cannot know, and leaves its answer in the first.
// One that does not build answers zero.
constexpr size_t kProbeItems = 64;

// Only a fused operation keeps the last bit of this square.
constexpr const char* kFusesProducts = R"(
kernel void run(global uint* words) {
  float x = 0x1.000002p0f + as_float(words[1]);
  if (get_local_id(0) == 0) words[0] = fma(x, x, -0x1.000004p0f) == 0x1p-46f;
})";

constexpr const char* kFinishesLongLoops = R"(
kernel void run(volatile global uint* words) {
  if (get_local_id(0) != 0) return;
  uint rounds = 0;
  while (rounds < 70000 + words[1]) ++rounds;
  words[0] = rounds == 70000;
})";

constexpr const char* kKeepsSignOfZero = R"(
kernel void run(global uint* words) {
  float negative = as_float(words[1] | 0x80000000u);
  if (get_local_id(0) == 0) words[0] = as_uint(negative + 0.0f) == 0 && as_uint(negative * 0.0f) != 0;
})";

constexpr const char* kKeepsSubnormalDoubles = R"(
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void run(global uint* words) {
  double least = as_double(words[1] + 1ul);
  if (get_local_id(0) == 0) words[0] = as_ulong(least * 3.0) == 3;
})";

constexpr const char* kSubGroupWidth = R"(
kernel void run(global uint* words) {
  uint width = get_max_sub_group_size(), item = get_local_id(0), lane = get_sub_group_local_id();
  if (lane != item % width || sub_group_shuffle(item, lane ^ 1) != (item ^ 1)) words[1] = 1;
  if (sub_group_ballot(lane == 2).x != 4) words[1] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (item == 0) words[0] = words[1] ? 0 : width;
})";

// It has a context of its own, since the device may never be used.
cl_uint run(const Capabilities& device, const char* source, const std::string& options) {
  const DriverStart start;
  const DriverActivity activity(device.quirks.linksAtLaunch);
  const cl::Context context(CL_CREATE(clCreateContext, nullptr, 1, &device.id, nullptr, nullptr));
  const cl::Program program(CL_CREATE(clCreateProgramWithSource, context.get(), 1, &source, nullptr));
  if (clBuildProgram(program.get(), 1, &device.id, options.c_str(), nullptr, nullptr) != CL_SUCCESS) return 0;
  const cl::Kernel kernel(clCreateKernel(program.get(), "run", nullptr));
  if (!kernel) return 0;
  std::array<cl_uint, 2> words{};
  const cl::Queue queue(CL_CREATE(clCreateCommandQueue, context.get(), device.id, 0));
  const cl::Buffer buffer(CL_CREATE(clCreateBuffer, context.get(), CL_MEM_COPY_HOST_PTR, sizeof words, words.data()));
  cl_mem argument = buffer.get();
  CL_CALL(clSetKernelArg, kernel.get(), 0, sizeof(cl_mem), &argument);
  const size_t limit = cl::info<size_t>(clGetKernelWorkGroupInfo, kernel.get(), device.id, CL_KERNEL_WORK_GROUP_SIZE);
  const size_t items = std::clamp<size_t>(limit, 1, kProbeItems);
  CL_ENQUEUE(clEnqueueNDRangeKernel, queue.get(), kernel.get(), 1, nullptr, &items, &items, 0, nullptr, nullptr);
  CL_ENQUEUE(clEnqueueReadBuffer, queue.get(), argument, CL_TRUE, 0, sizeof words, words.data(), 0, nullptr, nullptr);
  return words[0];
}

cl_uint answerOf(const Capabilities& device, const char* source, const std::string& language = "CL1.2") {
  const std::string options = "-w -cl-std=" + language;
  const std::string key = text("probe\n", device.identity(), "\n", options, "\n", source);
  if (const auto known = userCache().load(key)) return static_cast<cl_uint>(std::strtoul(known->c_str(), nullptr, 10));
  try {
    const cl_uint answer = run(device, source, options);
    userCache().store(key, std::to_string(answer));
    return answer;
  } catch (const Error&) {
    return 0;  // the cause may pass, so this is not cached
  }
}

bool mayUseKhronosSubGroups(const Capabilities& device) {
  if (!device.has("cl_khr_subgroup_shuffle") || !device.has("cl_khr_subgroup_ballot")) return false;
  if (device.quirks.subGroupsNeedWholeGroup || device.laterLanguage.empty()) return false;
  // A device with a profile of its own would use them only on request.
  return image::presetSuiting(device.traits).target.empty() || settings().profile.value_or("").starts_with("khronos");
}

}  // namespace

Capabilities probed(Capabilities device) {
  if (!device.obstacle.empty()) return device;
  Quirks& quirks = device.quirks;
  image::Target& features = device.features;
  // Such a driver may not report an fma that the hardware has, either.
  if (quirks.mayLackFma) features.softFma = quirks.crashesInFma || answerOf(device, kFusesProducts) == 0;
  if (quirks.mayFlushDoubles && !features.softDouble)
    features.softDouble = answerOf(device, kKeepsSubnormalDoubles) == 0;
  if (quirks.endsLongLoops) quirks.endsLongLoops = answerOf(device, kFinishesLongLoops) == 0;
  if (quirks.losesSignOfZero) quirks.losesSignOfZero = answerOf(device, kKeepsSignOfZero) == 0;
  features.foldsZeros = quirks.losesSignOfZero;
  if (!mayUseKhronosSubGroups(device)) return device;
  const cl_uint width = answerOf(device, kSubGroupWidth, device.laterLanguage);
  if (width >= 8 && width <= kProbeItems && std::has_single_bit(width)) {
    device.traits.insert("khronos-sub-groups");
    features.subGroupWidth = width;
  }
  return device;
}

}  // namespace cocl::runtime
