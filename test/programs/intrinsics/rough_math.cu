// The rough intrinsics keep CUDA's bounds over the whole ranges for which it gives them. An argument sets the sample
// count. The greatest errors are printed as fractions of the bounds.
// also with: COCL_PROFILE=portable
#include <string>

#include "on_device.h"

enum Function { kSin, kCos, kExp, kExp10, kLog, kLog2, kLog10, kTanh, kDivide };

struct Compute {
  Function function;

  __device__ float operator()(float2 in) const {
    switch (function) {
      case kSin: return __sinf(in.x);
      case kCos: return __cosf(in.x);
      case kExp: return __expf(in.x);
      case kExp10: return __exp10f(in.x);
      case kLog: return __logf(in.x);
      case kLog2: return __log2f(in.x);
      case kLog10: return __log10f(in.x);
      case kTanh: return __tanhf(in.x);
      default: return __fdividef(in.x, in.y);
    }
  }
};

// CUDA's ulps count from the correctly rounded result.
double ulps(double count, double exact) {
  return (count + 0.5) * std::ldexp(1, std::max(std::ilogb(exact), -126) - 23);
}

template <class Sample, class Exact, class Bound>
void check(const char* name, Function function, size_t count, Sample sample, Exact exact, Bound bound) {
  std::vector<float2> inputs;
  while (inputs.size() < count) inputs.push_back({float(sample()), float(sample())});
  const auto results = onDevice<float>(inputs, Compute{function});
  double worst = 0;
  for (size_t i = 0; i < count; ++i) {
    const double want = exact(inputs[i].x, inputs[i].y),
                 share = std::fabs(results[i] - want) / bound(inputs[i].x, want);
    if (!(share <= worst) && !std::isnan(worst)) worst = share;
  }
  std::printf("%-10s %.2f\n", name, worst);
  CHECK(worst <= 1);
}

#define OF_X(expression) [](double x, [[maybe_unused]] double y) { return expression; }
#define BOUND(expression) []([[maybe_unused]] double x, [[maybe_unused]] double want) { return expression; }

int main(int argc, char** argv) {
  const size_t count = argc > 1 ? std::stoul(argv[1]) : 20000;
  const auto within = [](double limit) {
    return [limit] {
      return randomBetween(-limit, limit) * (randomBits() % 4 ? 1 : std::ldexp(1, -int(randomBits() % 30)));
    };
  };
  const auto positive = [] { return std::exp2(randomBits() % 2 ? randomBetween(-2, 2) : randomBetween(-126, 127)); };
  const auto moderate = [] { return std::exp2(randomBetween(-60, 60)) * (randomBits() % 2 ? 1 : -1); };
  check("__sinf", kSin, count, within(M_PI), OF_X(std::sin(x)), BOUND(std::exp2(-21.41)));
  check("__cosf", kCos, count, within(M_PI), OF_X(std::cos(x)), BOUND(std::exp2(-21.19)));
  check("__expf", kExp, count, within(87), OF_X(std::exp(x)), BOUND(ulps(2 + std::floor(std::fabs(1.173 * x)), want)));
  check("__exp10f", kExp10, count, within(37), OF_X(std::pow(10, x)),
        BOUND(ulps(2 + std::floor(std::fabs(2.97 * x)), want)));
  check("__logf", kLog, count, positive, OF_X(std::log(x)),
        BOUND(x >= 0.5 && x <= 2 ? std::exp2(-21.41) : ulps(3, want)));
  check("__log2f", kLog2, count, positive, OF_X(std::log2(x)), BOUND(x >= 0.5 && x <= 2 ? 0x1p-22 : ulps(2, want)));
  check("__log10f", kLog10, count, positive, OF_X(std::log10(x)), BOUND(x >= 0.5 && x <= 2 ? 0x1p-24 : ulps(3, want)));
  check("__tanhf", kTanh, count, within(100), OF_X(std::tanh(x)), BOUND(0x1p-11 * std::fabs(want)));
  check("__fdividef", kDivide, count, moderate, OF_X(x / y), BOUND(ulps(2, want)));

  const std::vector<float2> edges = {{1e30F, 0}, {-INFINITY, 0}, {NAN, 0}, {3, 0x1p127F}, {INFINITY, 0x1p127F}};
  for (Function function : {kSin, kCos}) {
    const auto got = onDevice<float>(edges, Compute{function});
    CHECK(std::fabs(got[0]) <= 1 && std::isnan(got[1]) && std::isnan(got[2]));
  }
  const auto tanhs = onDevice<float>(edges, Compute{kTanh}), quotients = onDevice<float>(edges, Compute{kDivide});
  CHECK(tanhs[0] == 1 && tanhs[1] == -1 && std::isnan(tanhs[2]));
  CHECK(quotients[3] == 0 && std::isnan(quotients[4]));
  return finish();
}
