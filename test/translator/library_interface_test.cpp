// Stored programs call the device library by name. library_interface.txt lists what they may call, so a line in it is
// never changed or removed. Whoever adds one after a release also raises image::kBitcodeVersion.
#include <gmock/gmock.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <filesystem>
#include <fstream>
#include <set>

namespace {

// Only the library itself calls these, and passes do when it is at hand.
bool isInternal(const llvm::Function& function) {
  for (const char* prefix : {"_ZN4cocl", "emulated.", "__cocl_across_lanes_", "__cocl_sub_group_"}) {
    if (function.getName().starts_with(prefix)) return true;
  }
  return function.hasFnAttribute(llvm::Attribute::AlwaysInline) && function.getName().starts_with("__cocl_");
}

std::set<std::string> interfaceOf(const std::string& path) {
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const auto library = llvm::getLazyIRFileModule(path, problem, context);
  std::set<std::string> lines;
  if (!library) return lines;
  for (const llvm::Function& function : *library) {
    if (function.isDeclaration() || function.isDiscardableIfUnused() || isInternal(function)) continue;
    std::string line = function.getName().str() + " ";
    llvm::raw_string_ostream out(line);
    function.getFunctionType()->print(out);
    lines.insert(line);
  }
  return lines;
}

TEST(DeviceLibrary, EveryTargetHasExactlyTheListedInterface) {
  std::ifstream file(COCL_INTERFACE_FILE);
  std::set<std::string> listed;
  for (std::string line; std::getline(file, line);) listed.insert(line);
  int libraries = 0;
  for (const auto& entry : std::filesystem::directory_iterator(COCL_LIBRARY_FOLDER)) {
    if (entry.path().extension() != ".bc") continue;
    const std::set<std::string> found = interfaceOf(entry.path());
    for (const std::string& line : listed) EXPECT_TRUE(found.contains(line)) << entry.path() << " lacks: " << line;
    for (const std::string& line : found) EXPECT_TRUE(listed.contains(line)) << entry.path() << " adds: " << line;
    ++libraries;
  }
  EXPECT_GT(libraries, 1);
}

}  // namespace
