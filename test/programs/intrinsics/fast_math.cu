// Under --use_fast_math the float functions are the rough intrinsics, which keep to CUDA's bounds for those.
// flags: --use_fast_math
// oclgrind: --build-options -cl-opt-disable
#include "on_device.h"

struct Results {
  float sine, cosine, exponential, logarithm, power, quotient;
  bool sameAsIntrinsics;
};

struct Compute {
  __device__ Results operator()(float x) const {
    float sine, cosine;
    sincosf(x, &sine, &cosine);
    const bool same =
        std::sin(x) == __sinf(x) && exp(x) == __expf(x) && logf(x) == __logf(x) && isnan(pow(-x, x + 0.125F));
    return {sine, cosine, expf(-20 * x), std::log(x), powf(x, 1.5F), fdividef(3, x), same};
  }
};

int main() {
  std::vector<float> inputs;
  while (inputs.size() < 2000) inputs.push_back(randomBetween(0.5, 2));
  const auto results = onDevice<Results>(inputs, Compute{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    const double x = inputs[i], argument = -20 * inputs[i];
    const Results& got = results[i];
    CHECK_NEAR(got.sine, std::sin(x), std::exp2(-21.41));
    CHECK_NEAR(got.cosine, std::cos(x), std::exp2(-21.19));
    CHECK_NEAR(got.logarithm, std::log(x), std::exp2(-21.41));
    CHECK_NEAR(got.exponential / std::exp(argument), 1, (2.5 - 1.173 * argument) * 0x1p-23);
    CHECK_NEAR(got.power, std::pow(x, 1.5), 1e-6);
    CHECK_NEAR(got.quotient, 3 / x, 2.5 * 0x1p-23);
    CHECK(got.sameAsIntrinsics);
  }
  return finish();
}
