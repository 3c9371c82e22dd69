#include "runtime/launch/first_launch.h"

#include <algorithm>

#include "runtime/stream/context.h"
#include "runtime/support/background.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {
namespace {

constexpr auto kLongestWaitForOtherWork = std::chrono::milliseconds(20);
constexpr auto kLongestWaitForStart = std::chrono::seconds(60);

bool isIdle(const Device& device) {
  return std::ranges::all_of(allContexts(), [&](const Context* context) {
    return &context->device != &device || std::ranges::all_of(context->streams(), &Stream::ownWorkIsDone);
  });
}

bool hasStarted(const cl::Event& kernel) {
  return cl::info<cl_int>(clGetEventInfo, kernel.get(), CL_EVENT_COMMAND_EXECUTION_STATUS) <= CL_RUNNING;
}

}  // namespace

FirstLaunch::FirstLaunch(const Device& device)
    : startsAtOnce_(pollFor(kLongestWaitForOtherWork, [&] { return isIdle(device); })),
      activity_(std::make_shared<DriverActivity>(true)) {}

void FirstLaunch::finish(cl::Event kernel) {
  if (startsAtOnce_ && pollFor(kLongestWaitForStart, [&] { return hasStarted(kernel); })) return;
  background::start([activity = std::move(activity_), kernel = std::move(kernel)] {
    while (!hasStarted(kernel) && !background::ending()) std::this_thread::sleep_for(std::chrono::milliseconds(1));
  });
}

}  // namespace cocl::runtime
