// Which of a kernel's codes a launch uses, and where its shared memory goes.
#pragma once

#include <mutex>

#include "runtime/program/kernel_builds.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// What a plan depends on, besides the launch.
struct Conditions {
  size_t stackLimit = 0;  // cudaLimitStackSize
  bool guarded = false;
  bool translatesAddresses = false;
  bool operator==(const Conditions&) const = default;
};

struct Plan {
  Build* build = nullptr;
  Specializer* specializer = nullptr;  // null if such a launch is never specialised
  Conditions conditions;
  size_t spillBytes = 0;  // of each local argument, for each block; 0 if shared memory is local memory

  [[nodiscard]] const image::KernelCode& code() const { return build->code; }
};

// Plans the launches of one kernel on one device.
class Planner {
 public:
  Planner(Device& device, CodeSource source) : builds(device, std::move(source)), target_(device.target()) {}

  // Every member needs it. It also keeps a build's OpenCL kernel, which holds its arguments, for one launch at a time.
  std::mutex mutex;
  KernelBuilds builds;

  // Throws if no code of the kernel fits the device.
  Plan plan(const Launch& launch, const Conditions& conditions);

  // Makes later plans fix their block's size, which lets the driver fit the registers to it.
  void fixBlockSize();

  // The code that tells which memory the kernel reaches; see image::kHidesAddresses.
  const image::KernelCode& revealingCode(const Plan& plan);
  // The registers that a thread uses, or 0 if the driver does not say.
  int registers();

 private:
  struct Key {
    image::Size block{};
    size_t sharedBytes = 0;
    bool gridIsResident = false;
    Conditions conditions;
    bool operator==(const Key&) const = default;
  };

  const image::Target& target();
  [[nodiscard]] image::LaunchFacts firstFacts(const image::Target& target, const image::Size& block) const;
  std::optional<Plan> planFor(const image::Target& target, const Key& key, std::string& obstacle);

  image::Target target_;
  bool targetIsChecked_ = false;
  bool fixesBlock_ = false;
  // Most launches are like the one before.
  Key lastKey_;
  Plan lastPlan_;
};

inline size_t volumeOf(dim3 size) { return size_t{size.x} * size.y * size.z; }

// 0 for an argument that is not local memory.
size_t localBytesOf(const image::Argument& argument, size_t blockThreads, size_t sharedBytes);

}  // namespace cocl::runtime
