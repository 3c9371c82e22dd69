// What `cocl --devices` runs. It is a program of its own because several drivers load an LLVM, and so does cocl.
#include <algorithm>
#include <cstdio>

#include "runtime/device/discovery.h"
#include "runtime/device/probes.h"
#include "runtime/device/targets.h"
#include "runtime/support/bytes.h"
#include "runtime/support/log.h"

namespace cocl::runtime {
namespace {

const char* nameOf(DeviceClass deviceClass) {
  switch (deviceClass) {
    case DeviceClass::DiscreteGpu: return "GPU";
    case DeviceClass::IntegratedGpu: return "integrated GPU";
    case DeviceClass::Accelerator: return "accelerator";
    case DeviceClass::Cpu: break;
  }
  return "CPU";
}

void describe(const Capabilities& device, size_t index, const std::vector<size_t>& chosen) {
  const auto position = std::ranges::find(chosen, index);
  std::string role = position == chosen.end() ? "not selected" : text("CUDA device ", position - chosen.begin());
  if (!device.obstacle.empty()) role = "unusable: " + device.obstacle;
  std::puts(text(index, ": ", device.name, " (", role, ")\n   ", nameOf(device.deviceClass), ", ", device.platformName,
                 " ", device.driverVersion, "\n   ", device.computeUnits, " compute units, ", device.globalBytes / kMiB,
                 " MiB global, ", device.localBytes / kKiB, " KiB local, ", device.hasDouble ? "" : "no double, ",
                 bestProfile(device), " profile")
                .c_str());
}

int listDevices() {
  std::vector<Capabilities> all;
  std::vector<size_t> chosen;
  try {
    all = discoverDevices();
    chosen = chooseDevices(all, settings());
  } catch (const Error& error) {
    say(error.what());
  }
  for (size_t index = 0; index < all.size(); ++index) describe(probed(all[index]), index, chosen);
  return chosen.empty() ? 1 : 0;
}

}  // namespace
}  // namespace cocl::runtime

int main() { return cocl::runtime::listDevices(); }
