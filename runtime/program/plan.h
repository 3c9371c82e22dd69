// Which of a kernel's codes a launch uses, and where its shared memory goes.
#pragma once

#include <mutex>

#include "runtime/program/confinement.h"
#include "runtime/program/kernel_builds.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

inline size_t volumeOf(dim3 size) { return size_t{size.x} * size.y * size.z; }
inline image::Size sizeOf(dim3 size) { return {size.x, size.y, size.z}; }

// What a plan depends on, besides the launch.
struct Conditions {
  size_t stackLimit = 0;  // cudaLimitStackSize
  bool guarded = false;
  bool translatesAddresses = false;
  bool splitsGrid = false;  // the driver cannot count so many work-items
  bool operator==(const Conditions&) const = default;
};

struct Plan {
  Build* build = nullptr;
  Specializer* specializer = nullptr;     // null if such a launch is never specialised
  const image::Target* target = nullptr;  // that the code is for
  Conditions conditions;
  size_t spillBytes = 0;    // of each local argument, for each block; 0 if shared memory is local memory
  Confinement confinement;  // that the build assumes

  [[nodiscard]] const image::KernelCode& code() const { return build->code; }
};

// Why a driver did not take a launch.
struct Refusal {
  enum class Cause : uint8_t {
    GroupSize,
    Resources,  // which is how some drivers refuse a group's size, and also how they report other troubles
    SubGroupWidth,
    GridSize,
    Memory,  // a buffer does not fit the plan's confinement; the runtime finds this, and not the driver
  };
  Cause cause;
  size_t groupLimit = SIZE_MAX;  // of the built kernel, if the driver says
};

// Plans the launches of one kernel on one device.
class Planner {
 public:
  Planner(Device& device, CodeSource source) : builds(device, std::move(source)), target_(&device.target()) {}

  // Every member needs it. It also keeps a build's OpenCL kernel, which holds its arguments, for one launch at a time.
  std::mutex mutex;
  KernelBuilds builds;

  // Throws if no code of the kernel fits the device.
  Plan plan(const Launch& launch, const Conditions& conditions);

  // Makes later plans for this block avoid what was refused. It first fixes the block's size, which lets the driver fit
  // the registers to it, and then shares the threads out among ever fewer work-items. Returns false if nothing is left.
  bool avoid(const Refusal& refusal, const Plan& refused, dim3 block);
  // Undoes that, for when the cause was not the block after all.
  void forgetRefusals(dim3 block);
  [[nodiscard]] bool fixesBlock(dim3 block) const { return fitOf(sizeOf(block)).fixesBlock; }

  // Makes later plans for another target than the device's.
  void retarget(const image::Target& target);

  // The code that tells which memory the kernel reaches; see image::kHidesAddresses.
  const image::KernelCode& revealingCode(const Plan& plan);
  // The registers that a thread uses, or 0 if the driver does not say.
  int registers();
  // Whether no thread can wait for another, so that nothing shows how many blocks run at once.
  bool threadsAreIndependent();

 private:
  struct Key {
    image::Size block{};
    size_t sharedBytes = 0;
    bool gridIsResident = false;
    Conditions conditions;
    Confinement confinement;
    bool hasStrayPointers = false;
    bool operator==(const Key&) const = default;
  };

  // What refusals have taught about one block.
  struct Fit {
    bool fixesBlock = false;
    bool isPortable = false;
    uint32_t groupLimit = 0;
  };

  const image::Target& target();
  const image::Target& keep(const image::Target& target) { return *targets_.insert(target).first; }
  [[nodiscard]] Fit fitOf(const image::Size& block) const;
  [[nodiscard]] image::LaunchFacts firstFacts(const image::Target& target, const image::Size& block) const;
  std::optional<Plan> planFor(const image::Target& target, const Key& key, std::string& obstacle);
  Plan planFor(const Key& key);
  Build* buildWithLargeArray(const image::Target& target, const image::LaunchFacts& facts);
  Build& withShortOffsets(const Build& build);

  const image::Target* target_;
  std::set<image::Target> targets_;  // those that plans point to, besides the device's
  bool targetIsChecked_ = false;
  std::map<image::Size, Fit> fits_;
  std::map<const Build*, Build> shortOffsetBuilds_;
  bool mayConfine_ = true;
  bool triesLargeArrays_ = true;
  // Most launches are like the one before.
  struct {
    Key key;
    Plan general;
    Confinement wanted;
    Plan confined;  // made when a launch first allows it
    Plan stray;     // made when a launch first needs it
  } last_;
};

// The shape of the work-group that runs a block.
inline dim3 groupOf(const image::KernelCode& code, dim3 block) {
  if (code.workGroup == image::WorkGroup::OneItem) return {1};
  if (code.workGroup == image::WorkGroup::Folded) return {code.groupItems};
  return code.workGroup == image::WorkGroup::Row ? dim3(volumeOf(block)) : block;
}

// 0 for an argument that is not local memory.
size_t localBytesOf(const image::Argument& argument, size_t blockThreads, size_t sharedBytes);

}  // namespace cocl::runtime
