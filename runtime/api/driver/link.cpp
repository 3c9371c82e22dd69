// The driver API: linking.
#include "runtime/api/driver/entry.h"
#include "runtime/api/modules.h"
#include "runtime/program/compilation.h"

using namespace cocl::runtime;

namespace {

class Link {
 public:
  explicit Link(JitReport report) : report_(std::move(report)) {}

  void add(CUjitInputType type, std::string_view bytes) {
    // Programs add the device runtime library by habit. cocl's is empty, since images already hold what they need of
    // it.
    constexpr std::string_view kEmptyArchive = "!<arch>\n";
    if (type == CU_JIT_INPUT_LIBRARY && bytes == kEmptyArchive) return;
    report_.about([&] {
      if (type == CU_JIT_INPUT_OBJECT || type == CU_JIT_INPUT_LIBRARY) {
        needsLinker_ = true;
      } else {
        const cocl::image::Image image = readImage(bytes);
        needsLinker_ |= image.needsLink;
        hasFinalCode_ |= image.relocatable.empty();
        bytes = bytes.substr(0, bytes.find('\0'));
      }
      inputs_.emplace_back(bytes);
    });
  }

  std::string& complete() {
    require(!inputs_.empty());
    report_.about([&] {
      const bool isLinked = inputs_.size() == 1 && !needsLinker_;
      if (!isLinked && hasFinalCode_) unsupported("linking a module that was compiled without -rdc=true");
      linked_ = isLinked ? inputs_.front() : linkDeviceCode(inputs_);
    });
    return linked_;
  }

 private:
  JitReport report_;
  std::vector<std::string> inputs_;
  bool needsLinker_ = false;
  bool hasFinalCode_ = false;
  std::string linked_;
};

HandleTable<Link>& links() { return immortal<HandleTable<Link>>(); }

}  // namespace

CUresult cuLinkCreate(unsigned count, CUjit_option* options, void** values, CUlinkState* link) {
  return driverCall([&] {
    require(link != nullptr);
    *link = links().add(std::make_shared<Link>(JitReport(count, options, values)));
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
