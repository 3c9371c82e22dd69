#include "translator/driver/options/options.h"

#include <gmock/gmock.h>

#include <set>

#include "translator/driver/device_code.h"
#include "translator/driver/options/option_table.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Options parse(std::string_view line) { return parseCommandLine(splitWords(line)); }

std::string errorOf(std::string_view line) {
  try {
    parse(line);
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Options, EachSpellingBelongsToOneOption) {
  std::set<std::string> spellings;
  for (const OptionGroup& group : optionGroups()) {
    for (const Option& option : group.options) {
      const std::string longName(option.longName);
      const std::string shortName(option.shortName);
      EXPECT_TRUE(longName.empty() || spellings.insert("--" + longName).second) << longName;
      EXPECT_TRUE(shortName.empty() || spellings.insert("-" + shortName).second) << shortName;
      // The parser itself acts on two.
      const bool acts = option.apply != nullptr || option.longName == kOptionsFileOption || shortName == "arch";
      EXPECT_EQ(acts, group.treatment == Treatment::Honoured) << longName;
    }
  }
}

TEST(Options, ValuesComeInEverySpelling) {
  EXPECT_THAT(parse("-Ia -I b -I=c --include-path d --include-path=e,f").includeFolders,
              ElementsAre("a", "b", "c", "d", "e", "f"));
  EXPECT_THAT(parse("-isystem=a -isystem b -isystemc").systemIncludeFolders, ElementsAre("a", "b", "c"));
}

TEST(Options, WholeNamesWinOverJoinedValues) {
  const Options options = parse("-lineinfo -lib -lm -odir out -t0 -t=4");
  EXPECT_THAT(options.inputs, ElementsAre(Input{InputKind::Library, "m"}));
  EXPECT_EQ(options.goal, Goal::Archive);
  EXPECT_EQ(options.outputFolder, "out");
}

TEST(Options, MacrosSplitAtBareCommasOnly) {
  EXPECT_THAT(parse(R"(-DA=1,B=2 '-DS="a,b c"' '-DF(x,y)=x' '-DC=1\,2' -UA)").macros,
              ElementsAre("-DA=1", "-DB=2", "-DS=\"a,b c\"", "-DF(x,y)=x", "-DC=1,2", "-UA"));
}

TEST(Options, HostOptionsAreSplitAsByAShell) {
  EXPECT_THAT(
      parse(R"(-Xcompiler ',"-g"' -Xcompiler=-Wall,-O2 -Xcompiler '-a -b' '-Xcompiler=-Wl\,-soname\,x')").hostOptions,
      ElementsAre("-g", "-Wall", "-O2", "-a", "-b", "-Wl,-soname,x"));
}

TEST(Options, UnknownOptionsNeedForwarding) {
  EXPECT_THAT(errorOf("-march=native a.cu"), HasSubstr("unknown option '-march=native'"));
  EXPECT_THAT(parse("-march=native -forward-unknown-to-host-compiler -pthread").hostOptions,
              ElementsAre("-march=native", "-pthread"));
}

TEST(Options, ListsLoseALevelOfBackslashesBeforeTheShellDoes) {
  EXPECT_THAT(parse(R"('-DA=\"a\"' '-DB="a\\nb"' '-DC=a\\\\b')").macros,
              ElementsAre("-DA=\"a\"", R"(-DB="a\nb")", R"(-DC=a\b)"));
  EXPECT_THAT(parse(R"('-Xcompiler=-DA=\"a\",-DB=\\\"b\\\"')").hostOptions, ElementsAre("-DA=a", "-DB=\"b\""));
  EXPECT_THAT(parse(R"('-I"a,b",c\d')").includeFolders, ElementsAre("a,b", R"(c\d)"));
}

// The macros are those that nvcc 13.0 gives the host compiler for the same file.
TEST(OptionsFile, IsQuotedAsForNvcc) {
  const std::pair<std::string_view, Strings> cases[] = {
      {"-DA='1'", {"-DA='1'"}},
      {R"(-DA="a b" "-DB=c d" -DC=e\ f)", {"-DA=a b", "-DB=c d", "-DC=e f"}},
      {R"(-DA=\"a\" -DB="\"a b\"")", {"-DA=a", "-DB=a b"}},
      {R"(-DA=\\\"a\\\" -DB=\\"a b\\")", {"-DA=\"a\"", "-DB=\"a b\""}},
      {R"(-DA="1,B=2" -DC=1\,D -DE=1\\,2)", {"-DA=1", "-DB=2", "-DC=1", "-DD", "-DE=1,2"}},
      {R"(-DA=a\\b -DB="\\\"a\\\\nb\\\"")", {"-DA=ab", R"(-DB="a\nb")"}},
      {"-DA\r\n-DB\r-DC\t-DD", {"-DA", "-DB", "-DC", "-DD"}},
  };
  for (const auto& [text, macros] : cases) EXPECT_EQ(parseCommandLine(splitOptionsFile(text)).macros, macros) << text;
  EXPECT_THROW(splitOptionsFile("-DA=\"a"), Error);
}

TEST(OptionsFile, TakesWhatBuildToolsWrite) {
  EXPECT_THAT(splitOptionsFile("-I\"/a b\" -isystem=/c \\\r\n 'd e.o'"), ElementsAre("-I/a b", "-isystem=/c", "d e.o"));
}

TEST(FlagsVariable, KeepsQuotes) {
  EXPECT_THAT(splitFlagsVariable(R"(-DA='1' -DB="a b" -Xcompiler "-a -b")"),
              ElementsAre("-DA='1'", "-DB=\"a b\"", "-Xcompiler", "-a -b"));
}

TEST(Options, TheArchitectureIsTheOldestThatADeviceCanReportOrElseTheNewest) {
  const std::pair<std::string_view, uint32_t> cases[] = {
      {"", 80},
      {"-arch sm_60", 60},
      {"-arch=sm_90a", 90},
      {"-arch=sm_120", 120},
      {"-arch=sm_80 -arch=sm_90", 90},
      {"-arch=sm_90 -arch=sm_70", 70},
      {"-arch=native", 80},
      {"-arch=all", 80},
      {"--generate-code=arch=compute_75,code=[compute_75,sm_75] -gencode arch=compute_52,code=sm_52", 75},
      {"-gencode arch=compute_90,code=sm_90 -gencode arch=compute_80,code=sm_80", 80},
      {"-gencode arch=compute_75,code=sm_75 -gencode arch=compute_120,code=sm_120 -arch=sm_89", 89},
      {R"('-gencode=arch=compute_30,\"code=sm_30,compute_30\"')", 30},
  };
  for (const auto& [line, number] : cases) EXPECT_EQ(parse(line).architecture().number, number) << line;
  EXPECT_EQ(parse("-arch=sm_90 -gencode arch=compute_90a,code=sm_90a").architecture().features,
            Architecture::Features::Specific);
}

TEST(Options, ExplicitPrecisionWinsOverFastMath) {
  EXPECT_EQ(deviceSettings(parse("--use_fast_math")), (DeviceSettings{80, true, false, false}));
  EXPECT_EQ(deviceSettings(parse("-prec-div=true --use_fast_math -ftz false")),
            (DeviceSettings{80, false, true, false}));
}

TEST(Options, SuffixesTellTheKindOfInput) {
  std::vector<InputKind> kinds;
  for (const Input& input : parse("a.cu b.cu.cc c.cpp d.o libe.so.1.2 f.ll").inputs) kinds.push_back(input.kind);
  using enum InputKind;
  EXPECT_THAT(kinds, ElementsAre(Cuda, Cuda, HostSource, Binary, Binary, DeviceIr));
  EXPECT_THAT(parse("a.cpp -x cu b.o").inputs, ElementsAre(Input{Cuda, "a.cpp"}, Input{Binary, "b.o"}));
}

TEST(Options, CorianderHabitsAreUnderstood) {
  const Options options = parse("'-Ia;-Ib' ';' -D-DX -fPIC -ferror-limit --clang-home h --devicell-opt inline a.cu");
  EXPECT_THAT(options.includeFolders, ElementsAre("a", "b"));
  EXPECT_THAT(options.macros, ElementsAre("-DX"));
  EXPECT_THAT(options.inputs, ElementsAre(Input{InputKind::Cuda, "a.cu"}));
}

TEST(Options, MistakesAreNamed) {
  EXPECT_THAT(errorOf("a.cu -o"), HasSubstr("'-o' needs a value"));
  EXPECT_THAT(errorOf("-rdc=yes"), HasSubstr("'yes' is not one of true, false"));
  EXPECT_THAT(errorOf("-arch=volta"), HasSubstr("unknown GPU architecture 'volta'"));
  EXPECT_THAT(errorOf("-gencode code=sm_80"), HasSubstr("has no arch="));
  EXPECT_THAT(errorOf("--compile=1"), HasSubstr("takes no value"));
  EXPECT_THAT(errorOf("-O9x"), HasSubstr("unknown optimisation level"));
  EXPECT_THAT(errorOf("-optix-ir"), HasSubstr("'-optix-ir' is not supported"));
  EXPECT_THAT(errorOf("notes.txt"), HasSubstr("cannot tell what 'notes.txt' is"));
  EXPECT_THAT(errorOf("-"), HasSubstr("-x cu compiles it as CUDA"));
}

}  // namespace
}  // namespace cocl::driver
