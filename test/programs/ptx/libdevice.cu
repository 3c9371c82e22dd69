// A module that calls libdevice's functions without defining them, as one does that was built without NVIDIA's toolkit.
// test/passes/libdevice_names.cu has all the names.
// flags: -lcuda -lcurand
#include <curand.h>

#include "ptx/loaded.h"

namespace {

// It has an expf of its own, and declares fmaxf under both names.
const char* const kModule = R"(
.extern .func (.param .b32 r) __nv_expf(.param .b32 x);
.extern .func (.param .b32 r) __nv_fast_log2f(.param .b32 x);
.extern .func (.param .b32 r) __nv_fadd_ru(.param .b32 x, .param .b32 y);
.extern .func (.param .b32 r) __nv_fmaxf(.param .b32 x, .param .b32 y);
.extern .func (.param .b32 r) fmaxf(.param .b32 x, .param .b32 y);
.extern .func (.param .b32 r) __nv_powif(.param .b32 x, .param .b32 n);
.extern .func (.param .b32 r) __nv_frexpf(.param .b32 x, .param .b64 exponent);
.extern .func (.param .b32 r) __nv_float2half_rn(.param .b32 x);
.extern .func (.param .b32 r) __nv_isinfd(.param .b64 x);
.extern .func (.param .b32 r) __nv_clzll(.param .b64 x);
.extern .func (.param .b64 r) __nv_sqrt(.param .b64 x);

.visible .func (.reg .b32 r) expf(.reg .b32 x) {
  call (r), __nv_expf, (x);
  add.f32 r, r, 1.0;
}

.visible .entry compute(.param .u64 reals, .param .u64 integers, .param .f32 three) {
  .local .align 4 .b32 exponent;
  .reg .b32 x, r<4>;
  .reg .b64 to, wide;
  ld.param.u64 to, [reals];
  ld.param.f32 x, [three];
  call (r0), expf, (x);
  call (r1), __nv_fast_log2f, (x);
  call (r2), __nv_fadd_ru, (x, 0f00800000);
  call (r3), __nv_fmaxf, (x, 0f40800000);
  st.global.v4.b32 [to], {r0, r1, r2, r3};
  call (r0), fmaxf, (x, 0f40000000);
  neg.f32 r1, x;
  call (r1), __nv_powif, (r1, 3);
  cvta.local.u64 wide, exponent;
  call (r2), __nv_frexpf, (x, wide);
  cvt.f64.f32 wide, x;
  call (wide), __nv_sqrt, (wide);
  cvt.rn.f32.f64 r3, wide;
  st.global.v4.b32 [to+16], {r0, r1, r2, r3};

  ld.param.u64 to, [integers];
  ld.local.b32 r0, [exponent];
  call (r1), __nv_float2half_rn, (x);
  call (r2), __nv_isinfd, (0xFFF0000000000000);
  call (r3), __nv_clzll, (wide);
  st.global.v4.b32 [to], {r0, r1, r2, r3};
}
)";

void checkResults(CUmodule module) {
  float* deviceReals = device_array<float>(8);
  int* integers = device_array<int>(4);
  OK(launch(function(module, "compute"), 1, deviceReals, integers, 3.0F));
  const std::vector<float> reals = to_host(deviceReals, 8);
  CHECK_NEAR(reals[0], std::exp(3.0) + 1, 1e-6);
  CHECK_NEAR(reals[1], std::log2(3.0), 1e-6);
  CHECK(reals[2] == std::nextafter(3.0F, 4.0F));
  CHECK(std::vector(reals.begin() + 3, reals.end()) == (std::vector<float>{4, 3, -27, 0.75, std::sqrt(3.0F)}));
  CHECK(to_host(integers, 4) == (std::vector<int>{2, 0x4200, 1, 2}));
}

CUmodule loadThroughLinker() {
  std::string text = with_header(kModule);
  CUlinkState link = nullptr;
  OK(cuLinkCreate(0, nullptr, nullptr, &link));
  OK(cuLinkAddData(link, CU_JIT_INPUT_PTX, text.data(), text.size() + 1, "libdevice", 0, nullptr, nullptr));
  void* image = nullptr;
  OK(cuLinkComplete(link, &image, nullptr));
  CUmodule module = nullptr;
  OK(cuModuleLoadData(&module, image));
  OK(cuLinkDestroy(link));
  return module;
}

}  // namespace

int main() {
  checkResults(load(kModule));
  checkResults(loadThroughLinker());
  // Such a kernel would have NVIDIA's curand_discrete inlined, which misreads cocl's tables.
  curandDiscreteDistribution_t table = nullptr;
  CHECK(curandCreatePoissonDistribution(3, &table) != CURAND_STATUS_SUCCESS);
  return finish();
}
