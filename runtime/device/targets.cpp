#include "runtime/device/targets.h"

#include <algorithm>

#include "image/items.h"
#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

using image::Preset;
using image::Target;

bool suits(const Preset& preset, const Capabilities& device) {
  return std::ranges::all_of(image::splitAt('+', preset.suits),
                             [&](std::string_view item) { return device.traits.contains(item); });
}

// A preset for a family of devices leaves their numbers to the device. One for a single GPU states its own.
Target targetOf(const Preset& preset, const Capabilities& device) {
  const Target& has = device.features;
  Target base = has;
  base.subGroupWidth = base.computeCapability = base.architecture = base.matrixWidth = 0;
  Target target = image::parseTarget(preset.target, base);
  // The rest of such a preset is plain OpenCL C, which a user may ask of any device.
  target.threadVectors = target.threadVectors && suits(preset, device);
  if (!suits(preset, device)) return target;
  if (target.amdgcn) target.architecture = has.architecture;
  if (target.requestsSubGroups) {
    target.matrixWidth = has.matrixWidth;
  } else if (target.subGroupWidth != 0 && has.subGroupWidth != 0) {
    target.subGroupWidth = has.subGroupWidth;
  }
  return target;
}

Target withComputeCapability(Target target, const Capabilities& device) {
  if (target.ptx && target.computeCapability == 0) target.computeCapability = device.nvidiaArchitecture;
  return target;
}

}  // namespace

std::string_view bestProfile(const Capabilities& device) { return image::presetSuiting(device.traits).name; }

Target bestTarget(const Capabilities& device) {
  return withComputeCapability(targetOf(image::presetSuiting(device.traits), device), device);
}

Target targetFor(const Capabilities& device, std::string_view profile) {
  const Preset& preset = image::presetOf(profile);
  if (preset.target.empty()) return withComputeCapability(parseTarget(profile, device.features.portable()), device);
  return withComputeCapability(parseTarget(profile.substr(preset.name.size()), targetOf(preset, device)), device);
}

bool canRun(const Capabilities& device, const Target& target) {
  const bool grantsWidth = device.traits.contains(text("sub-group-size=", target.subGroupWidth));
  return std::ranges::any_of(image::presets(), [&](const Preset& preset) {
    if (!suits(preset, device)) return false;
    Target most = withComputeCapability(targetOf(preset, device), device);
    // Code that does not ask for its width is checked when it has been built, so any width is safe to try.
    if (most.subGroupWidth != 0) {
      most.subGroupWidth = target.subGroupWidth;
      most.requestsSubGroups = grantsWidth;
    }
    return most.canRun(target);
  });
}

}  // namespace cocl::runtime
