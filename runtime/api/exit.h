// The end of the process. Drivers crash if they are torn down under running work or a build.
#pragma once

namespace cocl::runtime {

// Registers the exit handlers. Call it after a driver has started.
void arrangeExit();
// Makes `exit` on the calling thread wait for the device before any destructor runs.
void watchThisThreadsExit();

// Whether the exit has waited for the device already.
bool exitHasWaited();
// Whether the process has begun to exit, after which the OpenCL driver may be gone.
bool exiting();

}  // namespace cocl::runtime
