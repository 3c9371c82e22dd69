#include "translator/driver/link/relocatable.h"

#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "image/any_module.h"
#include "image/ptx/module_reader.h"
#include "translator/driver/support/error.h"
#include "translator/driver/support/llvm_io.h"
#include "translator/ir/unit.h"
#include "translator/ptx_units.h"

namespace cocl::driver {
namespace {

constexpr std::string_view kMagic = "COCL-RDC";
constexpr uint32_t kVersion = 1;

enum Flag : uint8_t { kFlushToZero = 1, kPreciseDivision = 2, kPreciseRoot = 4 };

void writeNumber(std::string& bytes, uint64_t number, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(number >> (8 * i));
}

class RecordReader {
 public:
  RecordReader(std::string_view bytes, const std::string& origin) : rest_(bytes), origin_(origin) {}

  // A partial link joins the sections of its inputs, and may pad between them.
  bool hasMore() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of('\0'), rest_.size()));
    return !rest_.empty();
  }

  RelocatableUnit next() {
    if (take(kMagic.size()) != kMagic) fail();
    if (const uint64_t version = number(4); version != kVersion) {
      throw Error("the device code in '" + origin_ + "' has version " + std::to_string(version) +
                  ", which needs a newer cocl");
    }
    RelocatableUnit unit;
    unit.settings.architecture = number(4);
    const uint64_t flags = number(4);
    unit.settings.flushToZero = (flags & kFlushToZero) != 0;
    unit.settings.preciseDivision = (flags & kPreciseDivision) != 0;
    unit.settings.preciseRoot = (flags & kPreciseRoot) != 0;
    for (std::string* text : {&unit.id, &unit.code.name, &unit.code.contents}) *text = take(number(8));
    if (!std::ranges::all_of(unit.id, [](unsigned char c) { return std::isalnum(c); })) fail();
    return unit;
  }

 private:
  [[noreturn]] void fail() const { throw Error("the device code in '" + origin_ + "' is damaged"); }

  std::string_view take(uint64_t size) {
    if (size > rest_.size()) fail();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  uint64_t number(int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; ++i) value |= uint64_t{static_cast<unsigned char>(take(1)[0])} << (8 * i);
    return value;
  }

  std::string_view rest_;
  const std::string& origin_;
};

std::vector<RelocatableUnit> unitsOfObject(llvm::MemoryBufferRef buffer, const std::string& origin) {
  std::vector<RelocatableUnit> units;
  if (llvm::identify_magic(buffer.getBuffer()) != llvm::file_magic::elf_relocatable) return units;
  const auto object = orFail(llvm::object::ObjectFile::createObjectFile(buffer), origin);
  for (const llvm::object::SectionRef& section : object->sections()) {
    const llvm::StringRef name = orFail(section.getName(), origin);
    if (name == "__nv_relfatbin") throw Error("'" + origin + "' was compiled by nvcc; compile it again with cocl");
    if (name != kRelocatableSection) continue;
    std::ranges::move(readRecords(orFail(section.getContents(), origin), origin), std::back_inserter(units));
  }
  return units;
}

std::vector<RelocatableUnit> unitsOfArchive(llvm::MemoryBufferRef buffer, const std::string& origin) {
  const auto archive = orFail(llvm::object::Archive::create(buffer), origin);
  std::vector<llvm::object::Archive::Child> members;
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& member : archive->children(error)) members.push_back(member);
  orFail(std::move(error), origin);

  std::vector<RelocatableUnit> units;
  for (const llvm::object::Archive::Child& member : members) {
    const llvm::MemoryBufferRef contents = orFail(member.getMemoryBufferRef(), origin);
    const std::string name = origin + "(" + contents.getBufferIdentifier().str() + ")";
    std::ranges::move(unitsOfObject(contents, name), std::back_inserter(units));
  }
  return units;
}

// The names that no other unit of the same link may define.
Strings strongDefinitions(const DeviceUnit& unit) {
  llvm::LLVMContext context;
  const auto module = orFail(llvm::getLazyBitcodeModule({unit.contents, unit.name}, context), unit.name);
  Strings names;
  for (const llvm::GlobalValue& value : module->global_values()) {
    if (!value.isDeclaration() && value.hasExternalLinkage()) names.push_back(value.getName().str());
  }
  return names;
}

}  // namespace

std::string withStaticVariablesUnified(const DeviceUnit& unit) {
  llvm::LLVMContext context;
  const auto module = orFail(llvm::getLazyBitcodeModule({unit.contents, unit.name}, context), unit.name);
  orFail(materializeUnit(*module), unit.name);
  std::vector<llvm::GlobalVariable*> replaced;
  for (llvm::GlobalVariable& variable : module->globals()) {
    const auto [shortName, id] = variable.getName().rsplit("__static__");
    llvm::GlobalVariable* earlier = id.empty() ? nullptr : module->getNamedGlobal(shortName);
    if (!earlier) continue;
    earlier->replaceAllUsesWith(llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(&variable, earlier->getType()));
    replaced.push_back(earlier);
  }
  for (llvm::GlobalVariable* variable : replaced) variable->eraseFromParent();
  return replaced.empty() ? unit.contents : bitcodeOf(*module);
}

std::string writeRecord(const RelocatableUnit& unit) {
  const DeviceSettings& settings = unit.settings;
  std::string bytes(kMagic);
  writeNumber(bytes, kVersion, 4);
  writeNumber(bytes, settings.architecture, 4);
  writeNumber(bytes,
              (settings.flushToZero ? kFlushToZero : 0) | (settings.preciseDivision ? kPreciseDivision : 0) |
                  (settings.preciseRoot ? kPreciseRoot : 0),
              4);
  for (const std::string* text : {&unit.id, &unit.code.name, &unit.code.contents}) {
    writeNumber(bytes, text->size(), 8);
    bytes += *text;
  }
  return bytes;
}

std::vector<RelocatableUnit> readRecords(std::string_view section, const std::string& origin) {
  std::vector<RelocatableUnit> units;
  for (RecordReader reader(section, origin); reader.hasMore();) units.push_back(reader.next());
  return units;
}

image::Image readModuleFile(const Path& file) {
  try {
    return image::readAnyModule(readFile(file), file);
  } catch (const image::FormatError& error) {
    throw Error("cannot read '" + file.string() + "': " + error.what());
  } catch (const ptx::ModuleError& error) {
    throw Error(error.what());
  }
}

std::vector<RelocatableUnit> unitsOfModule(const image::Image& module, const std::string& origin) {
  std::vector<RelocatableUnit> units =
      readRecords(std::string(module.relocatable.begin(), module.relocatable.end()), origin);
  for (const image::PtxSource& source : module.ptxSources) {
    try {
      PtxUnit unit = unitOfPtx(source);
      units.push_back({.id = "ptx" + std::to_string(image::checksum(source.name + source.text)),
                       .settings = {.architecture = unit.architecture},
                       .code = std::move(unit.code)});
    } catch (const ptx::ModuleError& error) {
      throw Error(error.what());
    }
  }
  return units;
}

std::vector<RelocatableUnit> collectUnits(const std::vector<Path>& files) {
  std::vector<RelocatableUnit> units;
  std::vector<RelocatableUnit> members;
  for (const Path& file : files) {
    const auto buffer = orFail(llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(file.string(), false, false)), file);
    if (llvm::identify_magic(buffer->getBuffer()) == llvm::file_magic::archive) {
      std::ranges::move(unitsOfArchive(*buffer, file), std::back_inserter(members));
    } else if (image::isImage(buffer->getBuffer())) {
      std::ranges::move(unitsOfModule(readModuleFile(file), file), std::back_inserter(units));
    } else {
      std::ranges::move(unitsOfObject(*buffer, file), std::back_inserter(units));
    }
  }
  if (members.empty()) return units;

  // Host code may need any member, so all are taken but those that the host's linker must leave out too: the ones
  // that would define a name twice.
  std::set<std::string> defined;
  const auto claim = [&](const RelocatableUnit& unit) {
    Strings names = strongDefinitions(unit.code);
    names.push_back(kRegistrationPrefix + unit.id);
    if (std::ranges::any_of(names, [&](const std::string& name) { return defined.contains(name); })) return false;
    defined.insert(names.begin(), names.end());
    return true;
  };
  for (const RelocatableUnit& unit : units) claim(unit);
  for (RelocatableUnit& member : members) {
    if (claim(member)) units.push_back(std::move(member));
  }
  return units;
}

}  // namespace cocl::driver
