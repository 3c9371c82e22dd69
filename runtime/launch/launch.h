// Kernel launches.
#pragma once

#include "runtime/device/device.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

class Context;

// Checks the configuration, and copies the parameters: from an array of their addresses, or from the packed buffer
// that `extra` describes as in cuLaunchKernel.
Launch makeLaunch(const Device& device, std::shared_ptr<Function> function, dim3 grid, dim3 block, size_t sharedBytes,
                  void** parameters, void** extra = nullptr);

void runLaunch(Stream& stream, const Launch& launch);

// Throws unless the blocks can wait for each other.
void checkCooperative(Context& context, const Launch& launch);

}  // namespace cocl::runtime
