#include "runtime/api/self_test.h"

#include <unistd.h>

#include <cstdio>

#include "image/protocol.h"
#include "runtime/api/entry.h"
#include "runtime/api/error_names.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/targets.h"
#include "runtime/launch/checks/runner.h"
#include "runtime/launch/checks/verdict.h"
#include "runtime/support/settings.h"

using namespace cocl::runtime;

namespace {

// At once, so that the report shows how far it came if a driver ends the process.
void print(const std::string& words) {
  std::fputs(words.c_str(), stdout);
  std::fflush(stdout);
}

void printRow(std::string label, const std::string& value) {
  constexpr size_t kColumn = 16;
  label.resize(kColumn, ' ');
  print(text("  ", label, value, "\n"));
}

std::string arithmeticOf(const Capabilities& device) {
  const cocl::image::Target& has = device.features;
  return text(has.softDouble ? "double in software" : "double",
              has.softAtomics64 ? ", 64-bit atomics by locks" : ", 64-bit atomics",
              has.softFma ? ", fma in software" : ", fma", has.flushesSubnormals ? ", flushes subnormal floats" : "",
              device.quirks.losesSignOfZero ? ", loses the sign of zeros" : "",
              device.quirks.endsLongLoops ? ", ends long loops early" : "");
}

void describe(const Device& device) {
  const Capabilities& has = device.capabilities();
  print(text("\nDevice ", device.ordinal(), ": ", has.name, "\n"));
  printRow("Driver", text(has.platformName, " ", has.driverVersion, ", ",
                          cl::infoText(clGetDeviceInfo, has.id, CL_DEVICE_VERSION)));
  printRow("Work-groups", text(has.groupItems, " items, within ", has.groupAxes[0], " x ", has.groupAxes[1], " x ",
                               has.groupAxes[2], ", on ", has.computeUnits, " multiprocessors"));
  printRow("Memory", text(has.globalBytes / kMiB, " MiB global, ", has.largestBuffer / kMiB, " MiB in a buffer, ",
                          has.localBytes / kKiB, " KiB local"));
  printRow("Arithmetic", arithmeticOf(has));
  printRow("Profile", settings().profile.value_or(std::string(bestProfile(has))));
  printRow("Target", toText(device.target()));
  print("\n");
}

// Empty if it passes.
std::string faultOf(Device& device, const checks::Check& check, const cocl::image::Target& target) try {
  return checks::differenceOf(checks::run(device, check, target), check.allExpected());
} catch (const Error& error) {
  return text(errorText(error.code()), ": ", error.what());
}

void runCheck(Device& device, const checks::Check& check, SelfTestProgress& progress) {
  constexpr size_t kColumn = 40;
  std::string title = check.title;
  title.resize(kColumn, ' ');
  print("  " + title);
  progress.isInCheck = true;
  alarm(checks::kSecondsForCheck);
  const cocl::image::Target& target = device.target();
  const std::string fault = faultOf(device, check, target);
  print(fault.empty() ? "ok\n" : text("FAILED: ", fault, "\n"));
  if (!fault.empty() && target != target.portable()) {
    print("    its portable code ");
    const std::string portable = faultOf(device, check, target.portable());
    print(portable.empty() ? "is right\n" : text("fails too: ", portable, "\n"));
  }
  alarm(0);
  progress.isInCheck = false;
  if (!fault.empty()) ++progress.failures;
}

}  // namespace

bool __coclSelfTest(SelfTestProgress* progress) {
  const auto testAll = [&] {
    if (progress->checksBegun == 0)
      print(text("cocl " COCL_VERSION ", translator ", cocl::image::kTranslatorIdentity, "\n"));
    currentContext();
    int position = 0;
    for (const auto& device : devices()) {
      if (position == progress->checksBegun) describe(*device);
      for (const checks::Check& check : checks::suite()) {
        if (position++ < progress->checksBegun) continue;
        progress->checksBegun = position;
        runCheck(*device, check, *progress);
      }
    }
  };
  return guardedCall(testAll, AtExit::Fail, "the self-test") == cudaSuccess;
}

void __coclServeVerdict(int count, const char* const* request) {
  guardedCall([&] { checks::serveVerdict(spanOf(request, count)); }, AtExit::Fail, "the check of a fast path");
}
