// Which kernels of a module a program is likely to launch. A small program uses nearly all of its own, and a library
// has hundreds of which a program uses few.
#pragma once

#include <optional>
#include <vector>

#include "runtime/launch/launch_outline.h"

namespace cocl::runtime {

class Forecast {
 public:
  // Guesses are limited to these, and so many more for each of the module's kernels that the program has launched.
  static constexpr size_t kFreeGuesses = 8;
  static constexpr size_t kGuessesPerLaunch = 4;
  // A template with more instances covers cases, of which a program meets few.
  static constexpr size_t kMostInstances = 16;

  struct Expected {
    size_t kernel;  // its index
    LaunchOutline launch;
  };

  // The kernels must outlast it. `remembered` has the earlier launches of each.
  Forecast(const std::vector<image::Kernel>& kernels, const std::vector<std::vector<LaunchOutline>>& remembered);

  void noteLaunch(const std::string& kernel, const LaunchOutline& launch);

  // Gives each at most once: first what earlier runs launched, and then guesses. Both come from the module's end.
  // Kernels mostly stand in the order of their launches, and the program builds those that it comes to itself.
  std::optional<Expected> takeNext();

 private:
  const std::vector<image::Kernel>& kernels_;
  std::vector<Expected> remembered_;
  std::vector<size_t> guesses_;
  std::vector<bool> wasLaunched_;
  size_t guessesLeft_ = kFreeGuesses;
  LaunchOutline latest_;
};

}  // namespace cocl::runtime
