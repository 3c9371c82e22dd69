// The benchmark's kernels as OpenMP loops. Each takes the arguments of the CUDA kernel of its name.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace bench::openmp {

// What a texture object points to.
struct Image {
  int width = 0;
  int height = 0;
  std::vector<float> pixels;
};

// What was last copied to a __constant__ variable.
std::vector<float>& constants();

const std::map<std::string, std::function<void(void** arguments)>>& kernels();

}  // namespace bench::openmp
