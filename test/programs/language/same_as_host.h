// Checks that a function gives on the device what it gives on the host.
#pragma once

#include <cstring>

#include "check.h"

template <class Function, class Input, class Output>
__global__ void apply_to_each(const Input* in, Output* out) {
  Function()(in[blockIdx.x], out[blockIdx.x]);
}

// `Function` fills in an `Output` that starts as zero bytes.
template <class Function, class Output, class Input>
void check_same_as_host(const std::vector<Input>& inputs) {
  std::vector<Output> want(inputs.size());
  std::memset(want.data(), 0, want.size() * sizeof(Output));
  Output* out = to_device(want);
  apply_to_each<Function><<<inputs.size(), 1>>>(to_device(inputs), out);
  const std::vector<Output> got = to_host(out, inputs.size());
  for (size_t i = 0; i < inputs.size(); ++i) {
    Function()(inputs[i], want[i]);
    const auto* got_bytes = reinterpret_cast<const char*>(&got[i]);
    const auto* want_bytes = reinterpret_cast<const char*>(&want[i]);
    size_t same = 0;
    while (same < sizeof(Output) && got_bytes[same] == want_bytes[same]) ++same;
    if (same < sizeof(Output) && checks_failed < 10) std::fprintf(stderr, "input %zu differs at byte %zu\n", i, same);
    CHECK(same == sizeof(Output));
  }
}
