// Which kernels are built ahead, and in what order.
#include "runtime/ahead/forecast.h"

#include <gmock/gmock.h>

#include "runtime/support/text.h"

namespace cocl::runtime {
namespace {

using testing::ElementsAre;

constexpr LaunchOutline kOf64{.block = {64, 1, 1}};

std::vector<image::Kernel> kernelsNamed(size_t count, const char* before, const char* after) {
  std::vector<image::Kernel> kernels(count);
  for (size_t index = 0; index < count; ++index) kernels[index].name = text(before, index, after);
  return kernels;
}

std::vector<size_t> takeAll(Forecast& forecast) {
  std::vector<size_t> taken;
  while (const auto next = forecast.takeNext()) taken.push_back(next->kernel);
  return taken;
}

TEST(Forecast, TakesRememberedKernelsFirstAndNoneThatWasLaunched) {
  const auto kernels = kernelsNamed(5, "kernel", "");
  Forecast forecast(kernels, {{kOf64}, {kOf64}, {}, {}, {}});
  forecast.noteLaunch("kernel0", kOf64);
  forecast.noteLaunch("kernel3", kOf64);
  EXPECT_THAT(takeAll(forecast), ElementsAre(1, 4, 2));
}

TEST(Forecast, GuessesInProportionToTheKernelsLaunched) {
  const auto kernels = kernelsNamed(100, "kernel", "");
  Forecast forecast(kernels, std::vector<std::vector<LaunchOutline>>(kernels.size()));
  forecast.noteLaunch("kernel0", kOf64);
  EXPECT_EQ(takeAll(forecast).size(), Forecast::kFreeGuesses + Forecast::kGuessesPerLaunch);
  forecast.noteLaunch("kernel0", {.block = {128, 1, 1}});
  forecast.noteLaunch("kernel1", kOf64);
  EXPECT_EQ(takeAll(forecast).size(), Forecast::kGuessesPerLaunch);
}

TEST(Forecast, TakesOnlyTheRememberedInstancesOfALargeTemplate) {
  const auto kernels = kernelsNamed(Forecast::kMostInstances + 1, "_Z4tileILi", "EEvv");
  std::vector<std::vector<LaunchOutline>> remembered(kernels.size());
  remembered[7] = {kOf64};
  Forecast forecast(kernels, remembered);
  forecast.noteLaunch(kernels[0].name, kOf64);
  EXPECT_THAT(takeAll(forecast), ElementsAre(7));
}

TEST(Forecast, GuessesTheBlockOfTheBoundsOrOfTheLatestLaunch) {
  auto kernels = kernelsNamed(3, "kernel", "");
  kernels[2].maxThreads = 384;
  Forecast forecast(kernels, {{}, {}, {}});
  forecast.noteLaunch("kernel0", kOf64);
  const auto nextBlock = [&] { return forecast.takeNext().value_or(Forecast::Expected{}).launch.block; };
  EXPECT_THAT(nextBlock(), ElementsAre(384, 1, 1));
  EXPECT_THAT(nextBlock(), ElementsAre(64, 1, 1));
}

}  // namespace
}  // namespace cocl::runtime
