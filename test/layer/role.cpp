#include "test/layer/role.h"

#include <cstdlib>
#include <map>

#include "image/items.h"
#include "test/layer/layer.h"

namespace cocl::layer {
namespace {

void applyAll(std::string_view text, Role& role);

void applyItem(const image::Item& item, Role& role) {
  static const std::map<std::string_view, std::string_view> kGpus{
      {"small-gpu", "group=256+local=32768+no-double+no-atomics64"},
      {"rocm",
       "platform=AMD Accelerated Parallel Processing+name=gfx1100+group=256+stated-group=1024+local=65536+"
       "global-size=4294967295+svm+orders-by-overlap"},
      {"intel-gpu",
       "platform=Intel(R) OpenCL Graphics+name=Arc+group=1024+local=65536+execution-units=512+svm+host-usm+"
       "unrestricted-size+evicts"},
      {"mesa", "platform=rusticl+group=1024+local=65536+no-atomics64+fixed-buffers+evicts"}};
  static const std::map<std::string_view, size_t Role::*> kNumbers{{"group", &Role::group},
                                                                   {"stated-group", &Role::statedGroup},
                                                                   {"axis", &Role::axis},
                                                                   {"kernel-group", &Role::kernelGroup},
                                                                   {"silent-group", &Role::silentGroup},
                                                                   {"global-size", &Role::globalSize},
                                                                   {"execution-units", &Role::executionUnits},
                                                                   {"sub-group-answer", &Role::subGroupAnswer},
                                                                   {"matrix-unit", &Role::matrixUnit},
                                                                   {"pci-bus", &Role::pciBus},
                                                                   {"local", &Role::local},
                                                                   {"buffer", &Role::buffer},
                                                                   {"full-at-creation", &Role::fullAtCreation},
                                                                   {"full-at-launch", &Role::fullAtLaunch},
                                                                   {"full-at-transfer", &Role::fullAtTransfer}};
  static const std::map<std::string_view, bool Role::*> kFlags{{"no-double", &Role::lacksDouble},
                                                               {"no-atomics64", &Role::lacksAtomics64},
                                                               {"svm", &Role::hasSvm},
                                                               {"host-usm", &Role::hasHostUsm},
                                                               {"float-addition", &Role::hasFloatAddition},
                                                               {"fixed-buffers", &Role::hasFixedBuffers},
                                                               {"unrestricted-size", &Role::hasUnrestrictedSize},
                                                               {"evicts", &Role::evicts},
                                                               {"dot-products", &Role::hasDotProducts},
                                                               {"orders-by-overlap", &Role::ordersByOverlap}};
  if (kGpus.contains(item.text)) {
    applyAll(kGpus.at(item.text), role);
  } else if (kNumbers.contains(item.name)) {
    role.*kNumbers.at(item.name) = item.number<size_t>(item.value);
  } else if (kFlags.contains(item.text)) {
    role.*kFlags.at(item.text) = true;
  } else if (item.name == "platform" || item.name == "name") {
    (item.name == "name" ? role.name : role.platform) = item.value;
  } else if (item.name == "crash") {
    role.fatal = item.value;
  } else if (item.name == "break" || item.name == "corrupt") {
    (item.name == "break" ? role.broken : role.corrupted).emplace_back(item.value);
  } else {
    item.reject("is no item of COCL_LAYER");
  }
}

void applyAll(std::string_view text, Role& role) {
  for (const std::string_view item : image::splitAt('+', text)) applyItem(image::Item(item), role);
}

Role readRole() try {
  const char* text = std::getenv("COCL_LAYER");
  Role role;
  role.text = text != nullptr ? text : "";
  applyAll(role.text, role);
  return role;
} catch (const std::invalid_argument& error) {
  stop(error.what());
}

}  // namespace

// It is never destroyed, since the program may call OpenCL while it exits.
const Role& role() {
  static const Role& chosen = *new Role(readRole());
  return chosen;
}

}  // namespace cocl::layer
