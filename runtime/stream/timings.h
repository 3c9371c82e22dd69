// COCL_TIMINGS: how long the device took for each kernel, copy and library call.
#pragma once

#include <string>
#include <vector>

#include "runtime/device/opencl.h"

namespace cocl::runtime {

class Stream;

namespace timings {

bool wanted();

void addKernel(const Stream& stream, std::string name, const std::vector<cl::Event>& batches);
// For work that lies between two markers.
void addBetween(const Stream& stream, std::string name, size_t bytes, cl::Event before, cl::Event after);

// Prints the table and writes the trace, of the work that has ended. Only the first call does anything.
void report();

}  // namespace timings
}  // namespace cocl::runtime
