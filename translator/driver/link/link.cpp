#include "translator/driver/link/link.h"

#include <algorithm>

#include "translator/driver/foreign_toolkit.h"
#include "translator/driver/frontend/compiler_arguments.h"

namespace cocl::driver {
namespace {

// Every object's constructor calls its own function here, in any order. The first call registers the image.
constexpr std::string_view kRegistrationSource = R"(
extern "C" {
int atexit(void (*)());
void** __cudaRegisterFatBinary(const void* wrapper);
void __cocl_needs_libcocl_not_nvidia_cudart(void** module);
void __cudaRegisterFatBinaryEnd(void** module);
void __cudaUnregisterFatBinary(void** module);
}

alignas(8) static const char image[] = {
#embed IMAGE suffix(, 0)
};
static const struct {
  int magic, version;
  const void *image, *unused;
} wrapper = {0x466243b1, 1, image, nullptr};
static void** module;

static void registerUnit(void (*registerSymbols)(void**)) {
  if (!module) {
    module = __cudaRegisterFatBinary(&wrapper);
    __cocl_needs_libcocl_not_nvidia_cudart(module);
    atexit([] { __cudaUnregisterFatBinary(module); });
  }
  registerSymbols(module);
  __cudaRegisterFatBinaryEnd(module);
}

// Weak, since a library may bring the result of its own device link. Hidden, since each library has its own image.
#define UNIT(name)                                                                                \
  extern "C" __attribute__((weak, visibility("hidden"))) void name(void (*registerSymbols)(void**)) { \
    registerUnit(registerSymbols);                                                                \
  }
)";

std::optional<Path> findArchive(const Options& options, const std::string& library) {
  // The host link takes cocl's libraries for these names, wherever NVIDIA's are installed.
  if (isRuntimeLibrary(library) || isNvidiaLibrary(library)) return std::nullopt;
  Strings folders = options.libraryFolders;
  append(folders, split(environmentVariable("LIBRARY_PATH"), ':'));
  append(folders, {"/usr/local/lib", "/usr/lib"});
  const std::string file = library.starts_with(':') ? library.substr(1) : "lib" + library + ".a";
  for (const Path folder : folders) {
    if (isFile(folder / ("lib" + library + ".so"))) return std::nullopt;
    if (isFile(folder / file)) return folder / file;
  }
  return std::nullopt;
}

// Where the units disagree, each gets at least the precision that it asked for.
DeviceSettings commonSettings(const Session& session, const std::vector<RelocatableUnit>& units) {
  DeviceSettings common = units.front().settings;
  for (const RelocatableUnit& unit : units) {
    common.architecture = std::max(common.architecture, unit.settings.architecture);
    common.flushToZero &= unit.settings.flushToZero;
    common.preciseDivision |= unit.settings.preciseDivision;
    common.preciseRoot |= unit.settings.preciseRoot;
  }
  if (!common.flushToZero && std::ranges::any_of(units, [](const auto& unit) { return unit.settings.flushToZero; }))
    session.warn("the device code was compiled both with and without -ftz=true; none of it will flush denormals");
  return common;
}

Strings libraryArguments(const Session& session, const std::string& name) {
  if (isRuntimeLibrary(name)) return {"-lcocl"};
  const auto provided = [&](const char* suffix) {
    const Path folder = session.installation().toolkit() / "lib";
    const Path file = folder / ("lib" + name + suffix);
    return isFile(file) && !isSameFile(file, folder / "absent.ld");
  };
  if (!isNvidiaLibrary(name) || provided(".so") || provided(".a")) return {"-l" + name};
  // The linker might find NVIDIA's copy. If the program calls it, the linker will name the functions.
  session.warn("cocl has no " + name + " library; linking without it");
  return {};
}

Strings inputArguments(const Session& session, const std::vector<Input>& inputs) {
  Strings arguments;
  for (const Input& input : inputs) {
    if (input.kind == InputKind::Library) {
      append(arguments, libraryArguments(session, input.name));
    } else {
      if (input.kind == InputKind::LinkerOption) arguments.emplace_back("-Xlinker");
      arguments.push_back(input.name);
    }
  }
  // As with nvcc, a library may come before the objects that need it. Groups do not nest.
  if (std::ranges::count(arguments, "--start-group") == 0) {
    arguments.insert(arguments.begin(), "-Wl,--start-group");
    arguments.emplace_back("-Wl,--end-group");
  }
  return arguments;
}

void runInto(const Session& session, const Path& output, const std::function<Strings(const Path&)>& commandFor) {
  if (session.options().dryRun) return session.run(commandFor(output));
  StagedOutput staged(output);
  session.run(commandFor(staged.path()));
  staged.commit();
}

}  // namespace

std::vector<RelocatableUnit> findDeviceUnits(const Session& session, const std::vector<Input>& inputs) {
  if (session.options().dryRun) return {};
  std::vector<Path> files;
  for (const Input& input : inputs) {
    if (input.kind == InputKind::Library) {
      if (std::optional<Path> archive = findArchive(session.options(), input.name)) files.push_back(*archive);
    } else if (input.kind == InputKind::Binary || (input.name.ends_with(".a") && isFile(input.name))) {
      files.emplace_back(input.name);
    }
  }
  return collectUnits(files);
}

std::string translateLinked(Session& session, const std::vector<RelocatableUnit>& units, const std::string& stem) {
  std::vector<DeviceUnit> code(units.size());
  std::ranges::transform(units, code.begin(), &RelocatableUnit::code);
  return translateUnits(session, code, commonSettings(session, units), stem);
}

std::string relocatableImage(Session& session, const RelocatableUnit& unit, const std::string& stem) {
  image::Image image;
  if (const auto alone = tryToTranslateUnits(session, {unit.code}, unit.settings, stem)) {
    image = image::read(*alone);
  } else {
    image.architecture = unit.settings.architecture;
    image.needsLink = true;
  }
  const std::string record = writeRecord(unit);
  image.relocatable.assign(record.begin(), record.end());
  return image::write(image);
}

void linkDeviceCode(Session& session, const std::vector<RelocatableUnit>& units, const Path& output) {
  const std::string stem = session.intermediateStem("device_link");
  std::string source;
  if (!units.empty()) {
    const Path image = stem + ".image";
    writeFile(image, translateLinked(session, units, stem));
    source.append("#define IMAGE \"").append(image.filename()).append("\"").append(kRegistrationSource);
    for (const RelocatableUnit& unit : units)
      source.append("UNIT(").append(kRegistrationPrefix + unit.id).append(")\n");
  }
  const Path sourceFile = stem + ".register.cpp";
  if (!session.options().dryRun) {
    writeFile(sourceFile, source);
    createParentFolders(output);
  }
  session.run({session.installation().clang(), "-fPIC", "-w", "-Wno-c++11-narrowing", "-c", sourceFile, "-o", output});
}

void writeDeviceObject(Session& session, const std::vector<RelocatableUnit>& units, const Path& output) {
  const std::string stem = session.intermediateStem("device_code");
  const Path records = stem + ".records", source = stem + ".records.cpp";
  if (!session.options().dryRun) {
    std::string bytes;
    for (const RelocatableUnit& unit : units) bytes += writeRecord(unit);
    writeFile(records, bytes);
    writeFile(source, std::string("[[gnu::used, gnu::section(\"") + kRelocatableSection +
                          "\")]] static const unsigned char records[] = {\n#embed \"" + records.filename().string() +
                          "\"\n};\n");
  }
  session.run({session.installation().clang(), "-fPIC", "-w", "-c", source, "-o", output});
}

void linkProgram(Session& session, std::vector<Input> inputs, const Path& output) {
  const Options& options = session.options();
  if (!options.skipDeviceLink && !options.partialLink) {
    if (const std::vector<RelocatableUnit> units = findDeviceUnits(session, inputs); !units.empty()) {
      const std::string object = session.intermediateStem("linked_device_code") + ".o";
      linkDeviceCode(session, units, object);
      inputs.insert(inputs.begin(), {InputKind::Binary, object});
    }
  }

  Strings command = hostLinkCommand(session);
  if (options.shared) command.emplace_back("-shared");
  if (options.partialLink) append(command, {"-r", "-nostdlib"});
  append(command, inputArguments(session, inputs));
  command.push_back("-L" + (session.installation().toolkit().parent_path() / "direct").string());
  command.push_back("-L" + (session.installation().toolkit() / "lib").string());
  for (const std::string& folder : options.libraryFolders) command.push_back("-L" + folder);
  if (!options.partialLink) {
    const std::string runtimeFolder = session.installation().runtimeFolder();
    append(command, {"-L" + runtimeFolder, "-Xlinker", "-rpath", "-Xlinker", runtimeFolder});
    if (options.linkRuntime) append(command, {"-lcocl", "-lrt", "-lpthread", "-ldl"});
  }
  runInto(session, output, [&](const Path& file) {
    append(command, {"-o", file});
    return command;
  });
}

void createArchive(Session& session, const std::vector<Input>& inputs, const Path& output) {
  runInto(session, output, [&](const Path& file) {
    Strings command = {session.options().archiver, "qcs"};
    append(command, session.options().archiverOptions);
    command.push_back(file);
    for (const Input& input : inputs) {
      if (input.kind == InputKind::Binary) command.push_back(input.name);
    }
    return command;
  });
}

void describeToolkit(const Session& session) {
  const std::string toolkit = session.installation().toolkit();
  const std::string libraries = "\"-L" + toolkit + "/lib\"";
  // CMake misreads the first line that is not an assignment.
  session.begin("cocl " COCL_VERSION);
  session.begin("TOP=" + toolkit);
  session.begin("NVVMIR_LIBRARY_DIR=" + toolkit + "/nvvm/libdevice");
  session.begin("INCLUDES=\"-I" + toolkit + "/include\"");
  session.begin("LIBRARIES=" + libraries);
  // CMake links as the last line does that holds the LIBRARIES with their quotes.
  session.begin(shellLine({hostLinkCommand(session).front()}) + " " + libraries + " -lcudadevrt -lcudart_static");
}

}  // namespace cocl::driver
