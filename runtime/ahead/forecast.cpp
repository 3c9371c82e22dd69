#include "runtime/ahead/forecast.h"

#include <map>

#include "runtime/program/code_source.h"

namespace cocl::runtime {
namespace {

// What the instances of a template have in common.
std::string familyOf(const image::Kernel& kernel) {
  const std::string name = CodeSource(nullptr, kernel).name();
  return name.substr(0, name.find('<'));
}

}  // namespace

Forecast::Forecast(const std::vector<image::Kernel>& kernels, const std::vector<std::vector<LaunchOutline>>& remembered)
    : kernels_(kernels), wasLaunched_(kernels.size()) {
  std::map<std::string, size_t> instances;
  for (const image::Kernel& kernel : kernels) ++instances[familyOf(kernel)];
  for (size_t index = 0; index < kernels.size(); ++index) {
    for (const LaunchOutline& launch : remembered[index]) remembered_.push_back({index, launch});
    if (remembered[index].empty() && instances[familyOf(kernels[index])] <= kMostInstances) guesses_.push_back(index);
  }
}

void Forecast::noteLaunch(const std::string& kernel, const LaunchOutline& launch) {
  const size_t index = std::ranges::find(kernels_, kernel, &image::Kernel::name) - kernels_.begin();
  if (index == kernels_.size()) return;
  latest_ = launch;
  if (!wasLaunched_[index]) guessesLeft_ += kGuessesPerLaunch;
  wasLaunched_[index] = true;
  std::erase(guesses_, index);
  std::erase_if(remembered_, [&](const Expected& one) { return one.kernel == index && one.launch == launch; });
}

std::optional<Forecast::Expected> Forecast::takeNext() {
  if (!remembered_.empty()) {
    const Expected next = remembered_.back();
    remembered_.pop_back();
    return next;
  }
  if (guesses_.empty() || guessesLeft_ == 0) return std::nullopt;
  --guessesLeft_;
  const size_t index = guesses_.back();
  guesses_.pop_back();
  return Expected{index, guessLaunch(kernels_[index], latest_)};
}

}  // namespace cocl::runtime
