#include "translator/driver/host/kernel_names.h"

#include <llvm/Demangle/Demangle.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

// A demangled name with the numbers of its lambdas taken out. The first lambda has no number, and gets -1.
struct Shape {
  std::string text;
  std::vector<int> numbers;
};

Shape shapeOf(const std::string& mangled) {
  constexpr std::string_view kLambda = "'lambda";
  Shape shape{.text = llvm::demangle(mangled), .numbers = {}};
  std::string& text = shape.text;
  for (size_t at = text.find(kLambda); at != std::string::npos; at = text.find(kLambda, at)) {
    at += kLambda.size();
    int number = -1;
    const char* digits = text.data() + at;
    text.erase(at, std::from_chars(digits, text.data() + text.size(), number).ptr - digits);
    shape.numbers.push_back(number);
  }
  return shape;
}

// For each shape, its kernels in the order of their lambdas.
using Families = std::map<std::string, std::map<std::vector<int>, std::string>>;

Families familiesOf(const Strings& names) {
  Families families;
  for (const std::string& name : names) {
    const Shape shape = shapeOf(name);
    families[shape.text][shape.numbers] = name;
  }
  return families;
}

}  // namespace

KernelMatch matchKernels(const Strings& hostNames, const Strings& deviceNames) {
  KernelMatch match;
  const std::set<std::string> defined(deviceNames.begin(), deviceNames.end());
  const auto isDefined = [&](const std::string& name) { return defined.contains(name); };
  if (std::ranges::all_of(hostNames, isDefined)) return match;

  Families deviceFamilies = familiesOf(deviceNames);
  for (const auto& [shape, host] : familiesOf(hostNames)) {
    if (std::ranges::all_of(host, [&](const auto& kernel) { return isDefined(kernel.second); })) continue;
    if (host.begin()->first.empty()) {
      match.missing.push_back(shape);
      continue;
    }
    const auto& device = deviceFamilies[shape];
    if (device.size() != host.size()) {
      throw Error("the lambdas passed to the kernel '" + shape + "' depend on whether __CUDA_ARCH__ is defined");
    }
    auto partner = device.begin();
    for (const auto& kernel : host) match.renamed[kernel.second] = (partner++)->second;
  }
  return match;
}

}  // namespace cocl::driver
