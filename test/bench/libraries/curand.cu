// Uniform floats from the Mersenne Twisters, without the time to seed them.
#include <curand.h>

#include "../harness.h"

using namespace bench;

namespace {

void timeUniform(Run& run, curandRngType_t type) {
  const int count = run.size(1 << 26, 1 << 23, 1 << 16);
  const DeviceArray<float> numbers(count);
  curandGenerator_t generator = nullptr;
  run.expect(curandCreateGenerator(&generator, type), CURAND_STATUS_SUCCESS);
  run.expect(curandGenerateSeeds(generator), CURAND_STATUS_SUCCESS);
  run.time([&] { run.expect(curandGenerateUniform(generator, numbers.data(), count), CURAND_STATUS_SUCCESS); });
  double sum = 0, squares = 0;
  for (const double number : numbers.read()) sum += number, squares += number * number;
  run.expect(sum / count, 1.0 / 2, 0.01);
  run.expect(squares / count, 1.0 / 3, 0.01);
  curandDestroyGenerator(generator);
}

}  // namespace

BENCHMARK(mt19937_uniform, Library) { timeUniform(run, CURAND_RNG_PSEUDO_MT19937); }
BENCHMARK(mtgp32_uniform, Library) { timeUniform(run, CURAND_RNG_PSEUDO_MTGP32); }
