#include "runtime/ahead/helper.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>

#include <csignal>
#include <list>

#include "image/protocol.h"
#include "runtime/ahead/forecast.h"
#include "runtime/ahead/prepare.h"
#include "runtime/ahead/process_pool.h"
#include "runtime/launch/announce.h"
#include "runtime/support/background.h"
#include "runtime/support/files.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

// A driver takes up to a second to start, so a process is kept this long for further work.
constexpr int kIdleMilliseconds = 3000;

// A job is the announcement that its launch would make, with the image.
std::string doJob(const std::string& message) {
  Announcement job;
  image::decode(message, job);
  if (!job.target.empty()) {
    const auto image = std::make_shared<const image::Image>(image::read(job.image));
    const CodeSource source(image, *std::ranges::find(image->kernels, job.kernel, &image::Kernel::name));
    translateKernelAhead(source, image::parseTarget(job.target), job.launch);
    return {};
  }
  const auto device =
      std::ranges::find(devices(), job.device, [](const auto& one) { return one->capabilities().identity(); });
  require(device != devices().end(), cudaErrorNoDevice);
  const auto module = std::make_shared<Module>(image::read(job.image));
  buildKernelAhead(**device, module->function(job.kernel), job.launch, FastPaths::Unchecked);
  return {};
}

std::vector<std::vector<LaunchOutline>> rememberedLaunchesOf(const std::vector<image::Kernel>& kernels) {
  std::vector<std::vector<LaunchOutline>> launches(kernels.size());
  std::ranges::transform(kernels, launches.begin(), rememberedLaunches);
  return launches;
}

struct AnnouncedModule {
  explicit AnnouncedModule(Announcement announcement)
      : first(std::move(announcement)),
        kernels(image::read(first.image).kernels),
        forecast(kernels, rememberedLaunchesOf(kernels)) {}

  const Announcement first;
  const std::vector<image::Kernel> kernels;
  Forecast forecast;
};

class Helper {
 public:
  explicit Helper(size_t processes)
      : pool_(processes, doJob), cache_(open(settings().cacheDirectory.c_str(), O_RDONLY | O_CLOEXEC)) {}

  void serve() {
    for (;;) {
      pollfd program{STDIN_FILENO, POLLIN, 0};
      if (poll(&program, 1, 0) > 0) {
        if ((program.revents & POLLHUP) != 0 || !receive()) return;
        continue;
      }
      // Of the programs that share a cache, such as the ranks of one job, only one builds ahead at a time.
      const bool hasTurn = flock(cache_.get(), LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
      while (hasTurn && pool_.hasRoom() && startNext()) {
      }
      if (pool_.busy() != 0) {
        pool_.wait(STDIN_FILENO);
        continue;
      }
      flock(cache_.get(), LOCK_UN);
      if (poll(&program, 1, kIdleMilliseconds) != 0) continue;
      pool_.dismissIdle();
      if (hasTurn) poll(&program, 1, -1);
    }
  }

 private:
  bool receive() {
    const Descriptor file(image::receiveDescriptor(STDIN_FILENO).value_or(-1));
    const std::optional<std::string> message = readFile(text("/proc/self/fd/", file.get()));
    if (!message) return false;
    Announcement announcement;
    image::decode(*message, announcement);
    auto module = std::ranges::find(modules_, announcement.module, [](const auto& one) { return one.first.module; });
    if (module == modules_.end()) module = modules_.emplace(module, announcement);
    module->forecast.noteLaunch(announcement.kernel, announcement.launch);
    modules_.splice(modules_.begin(), modules_, module);
    return true;
  }

  bool startNext() {
    for (AnnouncedModule& module : modules_) {
      if (const auto next = module.forecast.takeNext()) {
        Announcement job = module.first;
        job.kernel = module.kernels[next->kernel].name;
        job.launch = next->launch;
        pool_.start(0, image::encode(job));
        return true;
      }
    }
    return false;
  }

  ProcessPool pool_;
  const Descriptor cache_;
  std::list<AnnouncedModule> modules_;  // the one in use comes first
};

}  // namespace

void buildAhead(size_t processes) {
  useSettingsForPreparing();
  background::attempt([&] { Helper(processes).serve(); });
  kill(0, SIGTERM);
  std::_Exit(EXIT_FAILURE);
}

}  // namespace cocl::runtime
