// PTX that waits for its grid through NVIDIA's device runtime, and is linked with that library, as Numba's is.
// flags: -lcuda
#include "ptx/loaded.h"

namespace {

constexpr int kBlocks = 5;

// Each block writes its number, waits for the others, and reads that of the last.
const char* kSource = R"(
.extern .func (.param .b64 group) cudaCGGetIntrinsicHandle(.param .b32 scope);
.extern .func (.param .b32 status) cudaCGSynchronize(.param .b64 group, .param .b32 flags);
.visible .entry exchange(.param .u64 out) {
  .reg .b32 %block, %seen;
  .reg .b64 %out, %own, %group;
  .param .b32 word, status;
  .param .b64 group;
  ld.param.u64 %out, [out];
  mov.u32 %block, %ctaid.x;
  mad.wide.u32 %own, %block, 8, %out;
  st.global.u32 [%own], %block;
  st.param.b32 [word], 1;
  call (group), cudaCGGetIntrinsicHandle, (word);
  st.param.b32 [word], 0;
  call (status), cudaCGSynchronize, (group, word);
  ld.global.u32 %seen, [%out + 32];
  st.global.u32 [%own + 4], %seen;
  ret;
})";

}  // namespace

int main() {
  int* out = device_array<int>(size_t{2} * kBlocks);
  std::string ptx = with_header(kSource);
  std::string archive = "!<arch>\n//" + std::string(46, ' ') + "24        `\ncuda_device_runtime.o/\n\n";
  CUlinkState link = nullptr;
  void* image = nullptr;
  CUmodule module = nullptr;
  OK(cuLinkCreate(0, nullptr, nullptr, &link));
  OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, ptx.data(), ptx.size(), "exchange.ptx", 0, nullptr, nullptr));
  OK(cuLinkAddData(link, CU_JIT_INPUT_LIBRARY, archive.data(), archive.size(), "libcudadevrt.a", 0, nullptr, nullptr));
  OK(cuLinkComplete(link, &image, nullptr));
  OK(cuModuleLoadData(&module, image));
  void* arguments[] = {static_cast<void*>(&out)};
  OK(cuLaunchCooperativeKernel(function(module, "exchange"), kBlocks, 1, 1, 1, 1, 1, 0, nullptr, arguments));
  CHECK(to_host(out, size_t{2} * kBlocks) == std::vector<int>({0, 4, 1, 4, 2, 4, 3, 4, 4, 4}));
  return finish();
}
