// NVTX's C and C++ interfaces, as they behave without a profiler.
#include <nvtx3/nvToolsExtCuda.h>
#include <nvtx3/nvToolsExtCudaRt.h>

#include <nvtx3/nvtx3.hpp>

#include "check.h"

struct Solver {
  static constexpr const char* name = "solver";
};
struct Setup {
  static constexpr const char* name = "setup";
  static constexpr const char* message = "setting up";
  static constexpr uint32_t id = 7;
};

int main() {
  NVTX3_FUNC_RANGE();
  int conditions = 0;
  NVTX3_FUNC_RANGE_IF_IN(Solver, ++conditions);
  CHECK(conditions == 1);

  const auto& category = nvtx3::named_category_in<Solver>::get<Setup>();
  const nvtx3::event_attributes attributes{"step", nvtx3::rgb{1, 2, 3}, category, nvtx3::payload{2.5}};
  const nvtxEventAttributes_t& event = *attributes.get();
  CHECK(event.version == NVTX_VERSION && event.size == NVTX_EVENT_ATTRIB_STRUCT_SIZE);
  CHECK(event.color == 0xFF010203 && event.category == 7);
  CHECK(event.payloadType == NVTX_PAYLOAD_TYPE_DOUBLE && event.payload.dValue == 2.5);
  CHECK(event.messageType == NVTX_MESSAGE_TYPE_ASCII && std::string(event.message.ascii) == "step");

  const nvtx3::scoped_range whole{attributes};
  const nvtx3::scoped_range_in<Solver> part{nvtx3::registered_string_in<Solver>::get<Setup>(), category};
  std::vector<nvtx3::unique_range> ranges;
  ranges.emplace_back(L"wide");
  nvtx3::mark_in<Solver>(std::string("mark"));
  const nvtx3::range_handle handle = nvtx3::start_range("open");
  CHECK(handle == nullptr);
  nvtx3::end_range(handle);

  nvtxNameCudaStreamW(nullptr, L"stream");
  nvtxNameCuDeviceA(0, "device");
  CHECK(nvtxDomainRangePushEx(nvtx3::domain::get<Solver>(), &event) == NVTX_NO_PUSH_POP_TRACKING);
  return finish();
}
