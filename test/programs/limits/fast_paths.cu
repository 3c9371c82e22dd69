// A fast path that gives wrong values on the device, does not build, or crashes its driver, is left out with one line.
// One that passes is used. A driver's fma that does not build is replaced.
// layer: dot-products
// layer: dot-products+corrupt=dot_4x8packed_ss_int
// layer: dot-products+break=dot_4x8packed_ss_int
// layer: dot-products+crash=dot_4x8packed
// layer: rocm
// layer: mesa+break=fma
// environment: COCL_DUMP_CL=1
#include <filesystem>
#include <fstream>
#include <sstream>

#include "check.h"
#include "layer.h"

__global__ void compute(int* numbers, float* squares) {
  numbers[threadIdx.x] = __dp4a(numbers[threadIdx.x], 0x01FF0203, 1);
  squares[threadIdx.x] = fmaf(squares[threadIdx.x], squares[threadIdx.x], -0x1.000004p0F);
}

int main() {
  std::string folder = std::filesystem::temp_directory_path() / "cocl-test-XXXXXX";
  setenv("TMPDIR", mkdtemp(folder.data()), 1);
  int* numbers = to_device(std::vector(32, 0x0A141E28));
  float* squares = to_device(std::vector(32, 0x1.000002p0F));
  const std::string said = stderrOf([&] { compute<<<1, 32>>>(numbers, squares); });
  CHECK(to_host(numbers, 32) == std::vector(32, 10 - 20 + 30 * 2 + 40 * 3 + 1));
  CHECK(to_host(squares, 32) == std::vector(32, 0x1p-46F));

  const auto says = [&](const char* words) { return said.find(words) != std::string::npos; };
  CHECK(says("differs from the portable code") == layerHas("corrupt="));
  // The driver behind the layer knows none of AMD's built-ins.
  CHECK(says("does not build") == (layerHas("break=dot") || layerHas("rocm")));
  CHECK(says("crashes or hangs") == layerHas("crash="));
  std::stringstream source;
  source << std::ifstream(folder + "/0.cl").rdbuf();
  CHECK(source.str().find("k_compute") != std::string::npos);
  if (layerHas("dot-products")) CHECK((source.str().find("dot_4x8packed") == std::string::npos) == says("do without"));
  std::filesystem::remove_all(folder);
  return finish();
}
