// What a test knows about the GPU that test/layer plays. Each test must also pass on the real device.
#pragma once

#include <cstdlib>
#include <cstring>

inline bool layerHas(const char* item) {
  const char* role = std::getenv("COCL_LAYER");
  return role != nullptr && std::strstr(role, item) != nullptr;
}
