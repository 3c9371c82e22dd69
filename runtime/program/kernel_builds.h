// The codes and builds of one kernel on one device. Nothing is lowered or built until it is needed.
#pragma once

#include <deque>
#include <map>

#include "runtime/program/code_source.h"
#include "runtime/program/specializer.h"

namespace cocl::runtime {

struct Build {
  image::KernelCode code;
  // Those for which it was first asked.
  image::Target target;
  image::LaunchFacts facts;
  std::optional<BuiltKernel> builtKernel;
  std::string rejection;   // the driver's, if it would not build the code
  bool isTrusted = false;  // see launch/fast_paths.h
};

// The caller serialises the calls. What they return lasts as long as this object.
class KernelBuilds {
 public:
  KernelBuilds(Device& device, CodeSource source) : device_(device), source_(std::move(source)) {}

  [[nodiscard]] Device& device() const { return device_; }
  [[nodiscard]] const CodeSource& source() const { return source_; }

  // Null if an old image has no code for the facts.
  Build* find(const image::Target& target, const image::LaunchFacts& facts);
  // The build itself, or a copy for that size where the driver needs one.
  Build& forSharedBytes(Build& build, size_t sharedBytes);
  // Throws if the code cannot run on the device. Only a small launch may get an unoptimised build.
  BuiltKernel& builtKernelOf(Build& build, bool launchIsSmall = false);
  // Null if such launches are never specialised.
  Specializer* specializerOf(const Build& general, const image::Target& target, const image::LaunchFacts& facts);

 private:
  using Key = std::pair<image::Target, image::LaunchFacts>;

  Build& add(image::KernelCode code, const image::Target& target, const image::LaunchFacts& facts);

  Device& device_;
  const CodeSource source_;
  std::deque<Build> builds_;
  std::map<Key, Build*> buildsByKey_;
  std::map<std::pair<const Build*, size_t>, Build> copies_;
  std::map<Key, std::shared_ptr<Specializer>> specializers_;
};

}  // namespace cocl::runtime
