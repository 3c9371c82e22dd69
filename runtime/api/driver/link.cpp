// The driver API: linking.
#include "runtime/api/driver/entry.h"
#include "runtime/api/modules.h"

using namespace cocl::runtime;

namespace {

struct Link {
  void add(CUjitInputType type, std::string_view bytes) {
    // Programs add the device runtime library by habit. cocl's is empty, since images already hold what they need of
    // it.
    constexpr std::string_view kEmptyArchive = "!<arch>\n";
    if (type == CU_JIT_INPUT_LIBRARY && bytes == kEmptyArchive) return;
    report.about([&] {
      readImage(bytes);
      if (!linked.empty()) unsupported("linking several modules at run time");
      linked = bytes.substr(0, bytes.find('\0'));
    });
  }

  std::string& complete() {
    require(!linked.empty());
    return linked;
  }

  JitReport report;
  std::string linked;
};

HandleTable<Link>& links() { return immortal<HandleTable<Link>>(); }

}  // namespace

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  return driverCall([&] {
    require(link != nullptr);
    *link = links().add(std::make_shared<Link>(Link{{count, options, values}, {}}));
  });
}

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes, const char* /*name*/,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return driverCall([&] { links().get(link)->add(type, {&at(static_cast<const char*>(data)), bytes}); },
                    Needs::Initialization);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                       CUjit_option* /*options*/, void** /*values*/) {
  return driverCall([&] { links().get(link)->add(type, contentsOf(path)); }, Needs::Initialization);
}

CUresult cuLinkComplete(CUlinkState link, void** image, size_t* bytes) {
  return driverCall(
      [&] {
        std::string& linked = links().get(link)->complete();
        at(image) = linked.data();
        setIfWanted(bytes, linked.size() + 1);
      },
      Needs::Initialization);
}

CUresult cuLinkDestroy(CUlinkState link) {
  return driverCall([&] { links().remove(link); }, Needs::Initialization, AtExit::Succeed);
}
