#include "runtime/launch/announce.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include "image/protocol.h"
#include "runtime/program/module.h"
#include "runtime/program/translator_process.h"
#include "runtime/support/background.h"
#include "runtime/support/helper_process.h"
#include "runtime/support/immortal.h"
#include "runtime/support/installation.h"
#include "runtime/support/log.h"
#include "runtime/support/machine_share.h"
#include "runtime/support/settings.h"

namespace cocl::runtime {
namespace {

constexpr size_t kMostProcesses = 4;

// One core is left to the program.
size_t processesToBuildAhead() {
  if (settings().buildAhead) return *settings().buildAhead;
  const MachineShare share;
  return share.hasQuota ? 0 : std::min({kMostProcesses, share.cores - 1, share.roomForCompilers()});
}

ino_t identityOf(int descriptor) {
  struct stat status{};
  return fstat(descriptor, &status) == 0 && S_ISSOCK(status.st_mode) ? status.st_ino : 0;
}

class Helper {
 public:
  // It is started on the thread that launches, as the translator is, so that this thread cannot meet it as a child.
  Helper() {
    background::attempt([&] {
      const size_t processes = processesToBuildAhead();
      if (processes == 0) return;
      auto [own, theirs] = connectedSockets(SOCK_SEQPACKET);
      if (startHelper({libraryFolder() / "cocl" / "cocl-warm-cache", "--ahead", text(processes)}, theirs) != 0) return;
      if (logging()) say(text("building ahead, ", processes, " at a time"));
      fcntl(own.get(), F_SETFL, O_NONBLOCK);
      identity_ = identityOf(own.get());
      socket_ = std::move(own);
    });
  }

  // Only for background jobs, since it copies the image.
  void tell(Announcement announcement, const image::Image& image) {
    const std::lock_guard lock(mutex_);
    // The program may have closed all descriptors, and then opened something else under this number.
    if (identity_ == 0 || identityOf(socket_.get()) != identity_) return;
    if (!modules_.contains(announcement.module)) announcement.image = image::write(image);
    const std::string message = image::encode(announcement);
    const Descriptor file(memfd_create("cocl", MFD_CLOEXEC));
    if (write(file.get(), message.data(), message.size()) == std::ssize(message) &&
        image::sendDescriptor(socket_.get(), file.get()))
      modules_.insert(announcement.module);
  }

 private:
  Descriptor socket_;
  ino_t identity_ = 0;
  std::mutex mutex_;
  std::set<uint64_t> modules_;  // whose images it has
};

bool mayAnnounce(const Device& device, const CodeSource& source) {
  return thisThreadHasTranslated() && settings().buildAhead != 0 && userCache().enabled() && !settings().dumpSource &&
         !settings().loadSource && !device.capabilities().quirks.runsOnlyWhenAwaited &&
         !source.kernel().name.starts_with(kCheckPrefix) && !source.kernel().printed;
}

}  // namespace

void announceFirstLaunch(Device& device, const Launch& launch, const Conditions& conditions) {
  const CodeSource& source = launch.function->plannerOn(device).builds.source();
  if (!mayAnnounce(device, source)) return;
  // A module of PTX keeps no form that could be sent, and is mostly a library of which little is used.
  const bool hasOthers = source.image().kernels.size() > 1 && !source.image().program;
  Helper* helper = hasOthers ? &immortal<Helper>() : nullptr;
  const Capabilities& capabilities = device.capabilities();
  const Announcement announcement{
      .module = launch.function->module.serial,
      .image = {},
      .kernel = source.kernel().name,
      .launch = {.block = sizeOf(launch.block), .sharedBytes = launch.sharedBytes, .guarded = conditions.guarded},
      .device = capabilities.identity(),
      // There the helper's own context would take much of the GPU's memory.
      .target = capabilities.quirks.buildStallsContext ? toText(device.target()) : ""};
  background::start([=] {
    if (helper != nullptr) helper->tell(announcement, source.image());
    rememberLaunch(source.kernel(), announcement.launch);
  });
}

}  // namespace cocl::runtime
