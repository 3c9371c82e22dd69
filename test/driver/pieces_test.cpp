#include <gmock/gmock.h>

#include "translator/driver/frontend/dependencies.h"
#include "translator/driver/frontend/diagnostics_plugin.h"
#include "translator/driver/frontend/dialect/source.h"
#include "translator/driver/host/kernel_names.h"
#include "translator/driver/link/relocatable.h"
#include "translator/driver/options/quoting.h"
#include "translator/driver/support/error.h"

namespace cocl::driver {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;
using testing::ThrowsMessage;

TEST(Text, AShellLineSplitsBackIntoItsWords) {
  const Strings words = {"plain", "", "a b", "it's", "\"q\"", "back\\slash", "$x"};
  EXPECT_EQ(splitWords(shellLine(words)), words);
}

TEST(Dependencies, RulesMergeAndKeepTheirEscapes) {
  DependencyOptions options;
  options.phonyTargets = true;
  EXPECT_EQ(mergeRules({"target: a.cu x\\ y.h \\\n  z.h\n", "target: a.cu z.h w.h\n"}, "a b.o", options),
            "a\\ b.o : a.cu \\\n    x\\ y.h \\\n    z.h \\\n    w.h\n\nx\\ y.h:\n\nz.h:\n\nw.h:\n");
}

TEST(Diagnostics, NotesJoinTheirDiagnosticAndOtherOutputKeepsItsOrder) {
  const std::string error =
      R"({"severity": "error", "id": "err_ref_bad_target", "option": "", "arguments": [2, 0, "f", 3], )"
      R"("location": {"file": [233, 46, 104], "line": 2, "column": 7, "realFile": "g.y", "realLine": 5}, )"
      R"("expansions": [], "macros": [], "text": "", "printed": "E\n"})";
  const std::string note =
      R"({"severity": "note", "id": "", "option": "", "arguments": [], "location": {"file": "", "line": 0, )"
      R"("column": 0, "realFile": "", "realLine": 0}, "expansions": [{"file": "m.h", "line": 9, "column": 1, )"
      R"("realFile": "m.h", "realLine": 9}], "macros": [], "text": "", "printed": "N\n"})";
  const Diagnostics diagnostics =
      readDiagnostics("x: error: y\nunfinished"s + kRecordStart + error + "\n" + kRecordStart + note + "\nlast\n");
  EXPECT_EQ(render(diagnostics), "x: error: y\nunfinishedE\nN\nlast\n");
  ASSERT_EQ(diagnostics.size(), 4U);
  EXPECT_FALSE(diagnostics[0].isError());
  EXPECT_TRUE(diagnostics[2].isError());

  const Message& message = diagnostics[2].message;
  EXPECT_EQ(message.id, DiagnosticId::err_ref_bad_target);
  EXPECT_EQ(message.space(3), ExecutionSpace::HostDevice);
  EXPECT_EQ(message.name(2), "f");
  EXPECT_EQ(message.location, (Location{"\xE9.h", 2, 7, "g.y", 5}));
  ASSERT_EQ(diagnostics[2].notes.size(), 1U);
  EXPECT_THAT(diagnostics[2].notes[0].expansions, ElementsAre(Location{"m.h", 9, 1, "m.h", 9}));
}

TEST(Diagnostics, ADamagedRecordIsAnError) {
  for (const char* record : {R"({"severity": "err)", R"({"severity": "error"})", "[]"})
    EXPECT_THAT([&] { readDiagnostics(kRecordStart + std::string(record)); },
                ThrowsMessage<Error>(HasSubstr("damaged")));
}

TEST(Source, TokensSkipCommentsStringsAndDirectives) {
  Source source("f(/* ) */ \")\", R\"x()\")x\", ')',\n#define A )\n 1'000) // )\ng");
  EXPECT_EQ(source.at(1, 2).partner().next().text(), "g");
  EXPECT_FALSE(source.at(2, 11).next());
}

TEST(Source, EditsKeepLineNumbers) {
  Source source("a\nb c\n#define M x \\\n y\nd");
  source.at(1, 1).replaceThrough(source.at(2, 1), "z");
  source.at(2, 1).replace("swallowed");
  source.at(3, 11).replaceThrough(source.at(4, 2), "w");
  EXPECT_TRUE(source.commit());
  EXPECT_EQ(source.text(), "z\n c\n#define M w\\\n\nd");
  EXPECT_FALSE(source.commit());
}

TEST(Source, EveryKindOfLineEndCounts) {
  Source source("\xEF\xBB\xBF#define M \\ \r\n x\r// \\\rcomment\ra\r\nb");
  EXPECT_EQ(source.at(1, 4).text(), "#");
  EXPECT_TRUE(source.at(2, 2).isInDirective());
  EXPECT_EQ(source.at(3, 1).text(), "a");
  EXPECT_EQ(source.at(6, 1).text(), "b");
  EXPECT_FALSE(source.at(6, 1).isInDirective());
  EXPECT_FALSE(source.commit());
}

// k<the Nth lambda of main>
std::string kernelOfLambda(const std::string& number) { return "_Z1kIZ4mainEUlvE" + number + "_EvT_"; }

TEST(KernelNames, ShiftedLambdasPairInOrder) {
  const KernelMatch match =
      matchKernels({kernelOfLambda("1"), kernelOfLambda("0"), "_Z4lostv"}, {kernelOfLambda(""), kernelOfLambda("0")});
  EXPECT_THAT(match.renamed, ElementsAre(Pair(kernelOfLambda("0"), kernelOfLambda("")),
                                         Pair(kernelOfLambda("1"), kernelOfLambda("0"))));
  EXPECT_THAT(match.missing, ElementsAre("lost()"));
}

TEST(KernelNames, LambdasWithoutPartnersFailTheBuild) {
  EXPECT_THAT([] { matchKernels({kernelOfLambda(""), kernelOfLambda("0")}, {kernelOfLambda("")}); },
              ThrowsMessage<Error>(HasSubstr("depend on whether __CUDA_ARCH__")));
}

// Objects with these bytes exist, so they must always open.
const std::string kVersion1 =
    "COCL-RDC\1\0\0\0\x4b\0\0\0\5\0\0\0\2\0\0\0\0\0\0\0id\4\0\0\0\0\0\0\0a.cu\3\0\0\0\0\0\0\0B\0C"s;

TEST(Relocatable, Version1OpensAlsoAfterAPartialLink) {
  const std::vector<RelocatableUnit> units = readRecords(kVersion1 + "\0\0\0"s + kVersion1, "a.o");
  ASSERT_EQ(units.size(), 2U);
  EXPECT_EQ(units[1].id, "id");
  EXPECT_EQ(units[1].settings, (DeviceSettings{75, true, false, true}));
  EXPECT_EQ(units[1].code.name, "a.cu");
  EXPECT_EQ(units[1].code.contents, "B\0C"s);
  EXPECT_EQ(writeRecord(units[1]), kVersion1);
}

TEST(Relocatable, DamagedAndNewerRecordsAreRefused) {
  for (size_t size = 1; size < kVersion1.size(); ++size) {
    EXPECT_THAT([&] { readRecords(kVersion1.substr(0, size), "a.o"); },
                ThrowsMessage<Error>(HasSubstr("'a.o' is damaged")));
  }
  EXPECT_THAT([] { readRecords("COCL-RDC\2\0\0\0"s, "a.o"); }, ThrowsMessage<Error>(HasSubstr("needs a newer cocl")));
}

}  // namespace
}  // namespace cocl::driver
