// The two functions through which the ICD loader takes a layer in.
#include "test/layer/layer.h"

#include <CL/cl_layer.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>

namespace cocl::layer {

cl_icd_dispatch next;

void stop(const std::string& why) {
  std::fprintf(stderr, "layer: %s\n", why.c_str());
  std::_Exit(EXIT_FAILURE);
}

cl_int answer(std::span<const std::byte> bytes, size_t room, void* value, size_t* written) {
  if (value != nullptr && room < bytes.size()) return CL_INVALID_VALUE;
  if (value != nullptr) std::memcpy(value, bytes.data(), bytes.size());
  if (written != nullptr) *written = bytes.size();
  return CL_SUCCESS;
}

}  // namespace cocl::layer

using namespace cocl::layer;

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info question, size_t room, void* value,
                                                     size_t* written) {
  constexpr cl_layer_api_version kVersion = CL_LAYER_API_VERSION_100;
  if (question != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  return answer(std::as_bytes(std::span(&kVersion, 1)), room, value, written);
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint offered, const cl_icd_dispatch* driver, cl_uint* taken,
                                                  const cl_icd_dispatch** table) {
  static cl_icd_dispatch own;
  *taken = std::min<cl_uint>(offered, sizeof next / sizeof(void*));
  std::memcpy(&next, driver, *taken * sizeof(void*));
  own = next;
  for (const auto play : {playDevice, playPrograms, playMemory, playCommands}) play(own);
  *table = &own;
  return CL_SUCCESS;
}
