#include "translator/driver/build.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <iostream>
#include <iterator>
#include <map>

#include "translator/driver/frontend/dependencies.h"
#include "translator/driver/frontend/front_end.h"
#include "translator/driver/host/assembly_source.h"
#include "translator/driver/host/host_module.h"
#include "translator/driver/link/link.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

bool isSource(const Input& input) { return input.kind == InputKind::Cuda || input.kind == InputKind::HostSource; }

bool becomesObject(const Input& input) { return isSource(input) || input.kind == InputKind::Module; }

bool isFileInput(const Input& input) {
  return input.kind != InputKind::Library && input.kind != InputKind::LinkerOption;
}

bool wantsDeviceCodeOnly(Goal goal) {
  return goal == Goal::Image || goal == Goal::OpenCl || goal == Goal::Llvm || goal == Goal::PassResult;
}

void checkInput(const Options& options, const Input& input) {
  if (!options.dryRun && access(input.name.c_str(), R_OK) != 0) {
    const std::string cause = std::strerror(errno);
    throw Error("cannot read '" + input.name + "': " + cause);
  }
  if (isFolder(input.name)) throw Error("cannot read '" + input.name + "': it is a folder");
  for (const Path& output : {options.output, options.dependencies.file}) {
    if (isFile(output) && isSameFile(input.name, output)) {
      throw Error("the output '" + output.string() + "' would overwrite an input");
    }
  }
  if (input.kind == InputKind::DeviceIr && !wantsDeviceCodeOnly(options.goal)) {
    throw Error("'" + input.name + "' is device IR, which only --emit, --run-pass, -ptx, -cubin and -fatbin take");
  }
  const bool hasDeviceCode =
      input.kind != InputKind::HostSource && (input.kind != InputKind::Binary || options.deviceLink);
  if (options.goal == Goal::HostSources ? input.kind != InputKind::Cuda
                                        : wantsDeviceCodeOnly(options.goal) && !hasDeviceCode) {
    throw Error("'" + input.name + "' is not a CUDA source; -x cu compiles a source as CUDA");
  }
}

void checkInputs(const Options& options) {
  const auto files = std::ranges::count_if(options.inputs, isFileInput);
  const bool links = options.goal == Goal::Program || options.goal == Goal::DeviceLink;
  if (links ? options.inputs.empty() : files == 0) throw Error("no input files; --help lists the options");
  for (const Input& input : options.inputs) {
    if (isFileInput(input)) checkInput(options, input);
  }
  const auto sources = std::ranges::count_if(options.inputs, options.goal == Goal::Objects ? becomesObject : isSource);
  const bool onlyCompiles = options.goal == Goal::Objects || options.goal >= Goal::PrecompiledHeader;
  if (onlyCompiles && sources == 0) throw Error("no source file to compile");
  const bool outputForEach = options.goal == Goal::Objects || options.goal == Goal::HostSources ||
                             options.goal == Goal::PrecompiledHeader ||
                             (options.goal == Goal::Image && !options.deviceLink);
  if (outputForEach && !options.output.empty() && (onlyCompiles ? sources : files) > 1) {
    throw Error("-o names one output, but there is one for each of several inputs");
  }
  if (options.goal == Goal::PassResult && files > 1) throw Error("--run-pass takes one file");
  if (!options.deviceLibrary.empty() && !isFile(options.deviceLibrary)) {
    throw Error("cannot find the device library '" + options.deviceLibrary.string() + "'");
  }
}

class Build {
 public:
  explicit Build(const Options& options) : options_(options), session_(options) {
    // A source is read more than once, which the standard input cannot be.
    for (Input& input : options_.inputs) {
      if (!isSource(input) || input.name != kStandardInput) continue;
      input.name = session_.scratchFile("stdin");
      write(input.name, std::string(std::istreambuf_iterator<char>(std::cin), {}));
    }
  }

  void run() {
    if (options_.verbose) describeToolkit(session_);
    if (const std::optional<Strings> question = hostQuestionCommand(session_)) return session_.run(*question);
    checkInputs(options_);
    switch (options_.goal) {
      case Goal::Program: buildProgram(); break;
      case Goal::Archive: createArchive(session_, compileForLink(), linkOutput(options_)); break;
      case Goal::DeviceLink:
        linkDeviceCode(session_, findDeviceUnits(session_, compileForLink()), linkOutput(options_));
        break;
      case Goal::Objects: compileEach(); break;
      case Goal::HostSources: writeHostSources(); break;
      case Goal::Image:
      case Goal::OpenCl:
      case Goal::Llvm:
      case Goal::PassResult: emitDeviceCode(); break;
      case Goal::PrecompiledHeader: precompileEach(); break;
      case Goal::Preprocessed:
      case Goal::Dependencies: preprocessEach(); break;
    }
    for (const auto& [file, rules] : dependencyFiles_) write(file, rules);
  }

 private:
  [[nodiscard]] Path defaultOutput(const Path& source, const std::string& suffix) const {
    return options_.outputFolder / (source.stem().string() + suffix);
  }

  [[nodiscard]] Path outputOr(const Path& fallback) const {
    return options_.output.empty() ? fallback : options_.output;
  }

  void write(const Path& file, const std::string& contents) const {
    if (!options_.dryRun) writeFile(file, contents);
  }

  void addDependencies(const Strings& rules, const Path& target, const Path& defaultFile) {
    if (rules.empty()) return;
    const DependencyOptions& wanted = options_.dependencies;
    dependencyFiles_[wanted.file.empty() ? defaultFile : wanted.file] += mergeRules(rules, target, wanted);
  }

  void addDependencies(const Strings& rules, const Path& target) {
    addDependencies(rules, target, Path(target).replace_extension(".d"));
  }

  [[nodiscard]] RelocatableUnit unitOf(const Path& source, const Path& bitcode) const {
    RelocatableUnit unit = {unitId(options_, source), deviceSettings(options_), {source, ""}};
    if (options_.dryRun) return unit;
    unit.code.contents = readFile(bitcode);
    const bool isFromClang = source != bitcode;
    if (options_.relocatable && isFromClang) unit.code.contents = withStaticVariablesUnified(unit.code);
    // NVRTC's files are in a new folder each time, and the kernel cache serves only an image that is the same.
    if (options_.isForNvrtc()) unit.code.contents = withSourceName(unit.code, "nvrtc-" + unit.id);
    return unit;
  }

  [[nodiscard]] image::Image readModule(const Path& file) const {
    if (options_.dryRun) return {};
    image::Image module = readModuleFile(file);
    for (image::PtxSource& source : module.ptxSources) source.mayFuse &= options_.fusedMultiplyAdd;
    return module;
  }

  [[nodiscard]] std::vector<RelocatableUnit> unitsOf(const Path& file, const image::Image& module) const {
    std::vector<RelocatableUnit> units = unitsOfModule(module, file);
    if (units.empty() && !options_.dryRun)
      throw Error("'" + file.string() + "' was compiled without -rdc=true, so it can only be loaded");
    return units;
  }

  // Runs the host compiler, and returns the source's Make rule if one is wanted.
  Strings runHostCompiler(const Path& source, const std::string& action, const Path& output) {
    const bool wantsRule = options_.dependencies.whileCompiling || options_.goal == Goal::Dependencies;
    const Path rule = session_.scratchFile("host.d");
    Strings command = hostCompileCommand(session_, source);
    if (wantsRule) append(command, dependencyArguments(options_.dependencies, rule));
    append(command, {action, source, "-o", output});
    session_.run(command);
    return isFile(rule) ? Strings{readFile(rule)} : Strings{};
  }

  Strings compileCuda(const Path& source, const Strings& action, const Path& output) {
    FrontEnd frontEnd(session_, source);
    frontEnd.compile({Side::Device, Side::Host});
    const RelocatableUnit device = unitOf(source, frontEnd.bitcode(Side::Device));
    std::optional<std::string> image;
    if (!options_.relocatable) image = translateLinked(session_, {device}, frontEnd.stem());

    const Path completed = frontEnd.stem() + ".completed.bc";
    if (session_.begin(shellLine({"embed", frontEnd.bitcode(Side::Host), "-o", completed}))) {
      completeHostModule(session_, frontEnd.bitcode(Side::Host), device, image, completed);
    }
    Strings command = clangBackEndCommand(session_, frontEnd.hostOptions());
    append(command, action);
    append(command, {completed, "-o", output});
    session_.run(command);
    return frontEnd.dependencyRules();
  }

  // Both compilers remove a half-written object themselves.
  Strings compile(const Input& source, const Path& object) {
    if (!options_.dryRun) createParentFolders(object);
    if (source.kind == InputKind::Module) {
      writeDeviceObject(session_, unitsOf(source.name, readModule(source.name)), object);
      return {};
    }
    return source.kind == InputKind::Cuda ? compileCuda(source.name, {"-c"}, object)
                                          : runHostCompiler(source.name, "-c", object);
  }

  // Coriander's default output is beside the source, with the name cut at its first dot.
  void copyBesideSource(const Path& output, const Path& source, const std::string& suffix) const {
    if (!options_.namesLikeCoriander || !options_.output.empty() || options_.dryRun) return;
    const std::string name = source.filename();
    const Path copy = source.parent_path() / (name.substr(0, name.find('.')) + suffix);
    if (isFolder(copy) || isSameFile(copy, source) || isSameFile(copy, output)) return;
    StagedOutput staged(copy);
    std::filesystem::copy_file(output, staged.path(), std::filesystem::copy_options::overwrite_existing);
    staged.commit();
  }

  void buildProgram() {
    std::vector<Input> inputs = compileForLink();
    if (options_.coriander)
      inputs.push_back({InputKind::Binary, session_.installation().corianderFolder() / "start.o"});
    linkProgram(session_, inputs, linkOutput(options_));
    const auto source = std::ranges::find_if(options_.inputs, isSource);
    if (source != options_.inputs.end()) copyBesideSource(linkOutput(options_), source->name, "");
  }

  void compileEach() {
    for (const Input& input : options_.inputs) {
      if (!becomesObject(input)) continue;
      const Path object = outputOr(defaultOutput(input.name, ".o"));
      addDependencies(compile(input, object), object);
      copyBesideSource(object, input.name, ".o");
    }
  }

  void writeHostSources() {
    for (const Input& input : options_.inputs) {
      if (input.kind != InputKind::Cuda) continue;
      const Path output = outputOr(options_.outputFolder / (Path(input.name).filename().string() + ".cpp.ii"));
      const Path assembly = session_.intermediateStem(input.name + ".s") + ".s";
      addDependencies(compileCuda(input.name, assemblyAction(), assembly), output);
      if (!options_.dryRun) writeFile(output, sourceHolding(readFile(assembly)));
    }
  }

  // Returns the inputs with an object in place of each source.
  std::vector<Input> compileForLink() {
    std::vector<Input> inputs = options_.inputs;
    for (Input& input : inputs) {
      if (!becomesObject(input)) continue;
      const std::string object = session_.intermediateStem(input.name + ".o") + ".o";
      addDependencies(compile(input, object), outputOr(defaultOutput(input.name, ".o")));
      input = {InputKind::Binary, object};
    }
    return inputs;
  }

  void preprocessEach() {
    const bool wantsText = options_.goal == Goal::Preprocessed;
    std::string text;
    for (const Input& input : options_.inputs) {
      if (!isSource(input)) continue;
      Strings rules;
      if (input.kind == InputKind::Cuda) {
        FrontEnd frontEnd(session_, input.name);
        text += frontEnd.preprocess();
        rules = frontEnd.dependencyRules();
      } else {
        const Path file = session_.scratchFile("host.ii");
        rules = runHostCompiler(input.name, "-E", file);
        if (isFile(file)) text += readFile(file);
      }
      const Path object = defaultOutput(input.name, ".o");
      addDependencies(rules, object, wantsText ? outputOr(object).replace_extension(".d") : outputOr("-"));
    }
    if (wantsText) write(outputOr("-"), text);
  }

  void precompileEach() {
    for (const Input& input : options_.inputs) {
      if (isSource(input))
        write(outputOr(defaultOutput(input.name, ".pch")), FrontEnd(session_, input.name).precompile());
    }
  }

  // An image stays as it is, since a build may pass what -ptx wrote to -cubin. So does PTX that is yet to be linked.
  std::string translateModule(const Path& file) {
    if (options_.dryRun) return "";
    const image::Image module = readModule(file);
    if (options_.goal == Goal::Image && module.ptxSources.empty()) return readFile(file);
    const std::vector<RelocatableUnit> units = unitsOf(file, module);
    return options_.relocatable ? image::write(module)
                                : translateLinked(session_, units, session_.intermediateStem(file));
  }

  void emitDeviceCode() {
    const bool isImage = options_.goal == Goal::Image;
    const bool linksUnits = isImage ? options_.deviceLink : options_.relocatable;
    std::vector<RelocatableUnit> linked = findDeviceUnits(session_, options_.inputs);
    std::string text;
    for (const Input& input : options_.inputs) {
      const Path output = outputOr(defaultOutput(input.name, options_.imageSuffix));
      if (input.kind == InputKind::Module && linksUnits) {
        std::ranges::move(unitsOf(input.name, readModule(input.name)), std::back_inserter(linked));
      } else if (input.kind == InputKind::Module && isImage) {
        if (isFile(output) && isSameFile(input.name, output))
          throw Error("the output '" + output.string() + "' would overwrite an input");
        write(output, translateModule(input.name));
      } else if (input.kind == InputKind::Module) {
        text += translateModule(input.name);
      }
      if (input.kind != InputKind::Cuda && input.kind != InputKind::DeviceIr) continue;
      FrontEnd frontEnd(session_, input.name);
      const bool isCuda = input.kind == InputKind::Cuda;
      if (isCuda) frontEnd.compile({Side::Device});
      addDependencies(frontEnd.dependencyRules(), output);
      const RelocatableUnit unit = unitOf(input.name, isCuda ? frontEnd.bitcode(Side::Device) : Path(input.name));
      if (linksUnits) {
        linked.push_back(unit);
      } else if (isImage) {
        write(output, options_.relocatable ? relocatableImage(session_, unit, frontEnd.stem())
                                           : translateLinked(session_, {unit}, frontEnd.stem()));
      } else {
        text += translateLinked(session_, {unit}, frontEnd.stem());
      }
    }
    if (linksUnits) {
      if (options_.dryRun) return;
      if (linked.empty()) throw Error("the inputs hold no relocatable device code; compile them with -dc");
      text = translateLinked(session_, linked, session_.intermediateStem("device_link"));
    }
    if (linksUnits || !isImage) write(outputOr(isImage ? defaultOutput("a_dlink", options_.imageSuffix) : "-"), text);
  }

  Options options_;
  Session session_;
  std::map<Path, std::string> dependencyFiles_;  // written last, since several sources may share one
};

}  // namespace

void build(const Options& options) { Build(options).run(); }

Path linkOutput(const Options& options) {
  if (!options.output.empty()) return options.output;
  if (options.goal == Goal::Archive) return options.outputFolder / "a.a";
  return options.outputFolder / (options.goal == Goal::DeviceLink ? "a_dlink.o" : "a.out");
}

}  // namespace cocl::driver
