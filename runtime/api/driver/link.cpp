// The driver API: linking.
#include <algorithm>

#include "image/ptx/program.h"
#include "image/ptx/provided_names.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/modules.h"
#include "runtime/program/compilation.h"

using namespace cocl::runtime;

namespace {

// Programs add libcudadevrt.a, for which the device library stands in. cocl's is an empty archive. Python's packages
// bring NVIDIA's, which is known by the first name in its table of members.
bool isDeviceRuntime(std::string_view archive) {
  return archive == "!<arch>\n" || archive.find("`\ncuda_device_runtime.o/\n") != std::string_view::npos;
}

class Link {
 public:
  explicit Link(JitReport report) : report_(std::move(report)) {}

  void add(CUjitInputType type, std::string_view bytes, const std::string& name) {
    if (type == CU_JIT_INPUT_LIBRARY && isDeviceRuntime(bytes)) return;
    report_.about([&] {
      if (type == CU_JIT_INPUT_OBJECT || type == CU_JIT_INPUT_LIBRARY) {
        needsLinker_ = true;
        inputs_.emplace_back(bytes);
        return;
      }
      const cocl::image::Image image = readStoredImage(bytes, name);
      if (!image.ptxSources.empty()) return addPtx(image.ptxSources);
      needsLinker_ |= image.needsLink;
      hasFinalCode_ |= image.relocatable.empty();
      inputs_.emplace_back(bytes.substr(0, bytes.find('\0')));
    });
  }

  std::string& complete() {
    require(!inputs_.empty() || !ptx_.ptxSources.empty());
    report_.about([&] {
      std::vector<std::string> inputs = inputs_;
      if (!ptx_.ptxSources.empty()) inputs.push_back(cocl::image::write(ptx_));
      const bool isLinked = inputs.size() == 1 && !needsLinker_ && ptxIsComplete();
      if (!isLinked && hasFinalCode_) unsupported("linking a module that was compiled without -rdc=true");
      linked_ = isLinked ? std::move(inputs.front()) : linkDeviceCode(inputs);
    });
    return linked_;
  }

 private:
  // A mistake is reported at the input that has it.
  void addPtx(const std::vector<cocl::image::PtxSource>& sources) {
    checkPtx(sources);
    ptx_.ptxSources.insert(ptx_.ptxSources.end(), sources.begin(), sources.end());
  }

  // Only the linker knows whether the device library has any other name.
  [[nodiscard]] bool ptxIsComplete() const {
    if (ptx_.ptxSources.empty()) return true;
    return std::ranges::all_of(linkPtx(ptx_.ptxSources).program->undefinedNames(), cocl::ptx::isProvided);
  }

  JitReport report_;
  std::vector<std::string> inputs_;
  cocl::image::Image ptx_;  // all the inputs that are PTX, which need no linker among themselves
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

CUresult cuLinkAddData(CUlinkState link, CUjitInputType type, void* data, size_t bytes, const char* name,
                       unsigned /*count*/, CUjit_option* /*options*/, void** /*values*/) {
  return driverCall(
      [&] { links().get(link)->add(type, {&at(static_cast<const char*>(data)), bytes}, name != nullptr ? name : ""); },
      Needs::Initialization);
}

CUresult cuLinkAddFile(CUlinkState link, CUjitInputType type, const char* path, unsigned /*count*/,
                       CUjit_option* /*options*/, void** /*values*/) {
  return driverCall(
      [&] {
        const std::string contents = readModuleFile(path);
        links().get(link)->add(type, contents, path);
      },
      Needs::Initialization);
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
