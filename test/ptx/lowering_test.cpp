// The form of the IR, and the messages. test/programs/ptx checks what the instructions compute.
#include <gmock/gmock.h>

#include "test/ptx/lower_text.h"

namespace cocl::ptx {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

std::string irOf(const std::string& text) {
  const Lowered lowered = lowerText(text);
  EXPECT_EQ(lowered.error, "");
  EXPECT_EQ(lowered.problems, "");
  return lowered.ir;
}

TEST(PtxLowering, LeavesNoAssemblyForWhatIrCanSay) {
  EXPECT_THAT(irOf("bfe.u32 $0, $4, 3, 5; mul.wide.s32 $1, $4, $4; fma.rn.f32 $2, $6, $6, 1.0;"),
              Not(HasSubstr("asm")));
}

TEST(PtxLowering, KeepsAFlagAndItsValueInOneAccess) {
  EXPECT_THAT(
      irOf("{ .reg .u64 flag; ld.cg.v2.u64 {flag, $1}, [$8]; st.relaxed.gpu.v2.u64 [$8+16], {flag, $1}; }"),
      AllOf(HasSubstr("load volatile <2 x i64>"), HasSubstr("store volatile <2 x i64>"), HasSubstr("align 16")));
}

TEST(PtxLowering, KeepsAPointerOperandAPointer) {
  EXPECT_THAT(irOf("ld.global.u32 $0, [$8+4];"), AllOf(HasSubstr("getelementptr i8"), Not(HasSubstr("inttoptr"))));
}

TEST(PtxLowering, ContractsOnlyWithoutARounding) {
  EXPECT_THAT(irOf("mul.f32 $2, $6, $6; add.rn.f32 $2, $2, $6;"),
              AllOf(HasSubstr("fmul contract"), HasSubstr("fadd float")));
}

TEST(PtxLowering, FindsVariablesByName) { EXPECT_THAT(irOf("ld.shared.u32 $0, [tile+8];"), HasSubstr("@tile")); }

TEST(PtxLowering, ReadsRegistersThatClangTookForOperands) {
  EXPECT_THAT(irOf("{ .reg .u32 %r<2>; mov.u32 ${1:r}, 77; mov.u32 $0, %r1; }"), HasSubstr("store i32 77"));
}

TEST(PtxLowering, OffersNvidiaTheInstructionItself) {
  EXPECT_THAT(irOf("vabsdiff4.u32.u32.u32.add $0, $4.b0123, $4, 0;"),
              AllOf(HasSubstr("@__cocl_has_ptx"), HasSubstr("vabsdiff4.u32.u32.u32.add $0, $1.b0123, $2, 0;")));
  EXPECT_THAT(irOf("{ .reg .pred p, q; setp.lt.and.f16 q, $7, $7, !p; }"),
              AllOf(HasSubstr("setp.ne.u32 cocl_p3, $3, 0; setp.lt.and.f16 cocl_p0, $1, $2, !cocl_p3;"),
                    HasSubstr("selp.u32 $0, 1, 0, cocl_p0;")));
  EXPECT_THAT(irOf("ld.acquire.gpu.u32 $0, [$8];"),
              AllOf(HasSubstr("ld.acquire.gpu.shared.u32"), HasSubstr("ld.acquire.gpu.global.u32")));
}

TEST(PtxLowering, ShufflesAmongTheActiveLanesWithoutAMask) {
  EXPECT_THAT(irOf("shfl.down.b32 $0, $4, 1, 31;"), AllOf(HasSubstr("__cocl_activemask"), Not(HasSubstr("asm"))));
}

TEST(PtxLowering, MakesEachBlockACluster) {
  EXPECT_THAT(irOf("add.u32 $0, %clusterid.y, %cluster_nctarank;"),
              AllOf(HasSubstr("sreg.ctaid.y"), HasSubstr(", 1\n")));
}

TEST(PtxLowering, NeverAsksTheHardwareAboutTheLaunch) {
  EXPECT_THAT(irOf("cvt.rn.f32.u32 $2, %dynamic_smem_size;"),
              AllOf(HasSubstr("__cocl_launch_shape"), Not(HasSubstr("asm"))));
}

TEST(PtxLowering, SuppliesTheRoundingThatEarlyPtxLeftOut) {
  EXPECT_THAT(irOf("div.f32 $2, $6, $6; mad.f32 $2, $2, $6, $6;"),
              AllOf(HasSubstr("div.rn.f32"), HasSubstr("llvm.fma")));
}

TEST(PtxLowering, NamesWhatItCannotLower) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"add.u32 $0, $4, 1; wgmma.fence.sync.aligned;", "inline PTX: unknown instruction 'wgmma.fence.sync.aligned'"},
      {"barrier.cluster.arrive;", "clusters of blocks are not supported"},
      {"cp.reduce.async.bulk.global.shared::cta.bulk_group.add.u32 [$8], [$4], 16;",
       "bulk reductions are not supported"},
      {"tex.2d.v4.f32.f32 {$2, _, _, _}, [$5, {$6}];", "too few coordinates"},
      {"tex.2d.v4.f32.f32 {$2, _, _, _}, [$5, $5, {$6, $6}];", "a separate sampler is not supported"},
      {"tex.2d.v4.f32.f32 {$2, _, _, _}, [$5, {$6, $6}], $6;", "a depth comparison is not supported"},
      {"sust.p.1d.b32.trap [$5, {$4}], {$4};", "formatted access to a surface is not supported"},
      {"alloca.u64 $1, $5;", "alloca or an array of variable length is not supported"},
      {"add.sat.u32 $0, $4, 1;", "in 'add.sat.u32': the modifier '.sat' is not supported here"},
      {"mul.u32 $0, $4, $4;", "expected one of the modifiers: lo hi wide"},
      {"add.u32 $0, $4;", "too few operands"},
      {"add.u32 $0, $4, 1, 2;", "too many operands"},
      {"add.u64 $1, $4, 1;", "a 32-bit register for a 64-bit operand"},
      {"selp.u32 $0, 1, 2, $4;", "a number in place of a predicate"},
      {"mov.u32 $0, %envreg3;", "'%envreg3' is not supported"},
      {"{ .reg .u32 r<2>; mov.u32 r2, 0; }", "unknown register 'r2'"},
      {"{ .reg .u32 r; } mov.u32 r, 0;", "unknown register 'r'"},
      {"ld.v4.u32 {$0, $0}, [$8];", "operand 1 should have 4 elements"},
      {"{ inner: } bra inner;", "the label 'inner' is not defined"},
      {"twice: twice:", "the label 'twice' is defined twice"},
      {"}", "a '}' that closes no scope"},
      {".shared .b8 buffer[4];", "a variable in .shared memory"}};
  for (const auto& [text, message] : cases) {
    const Lowered lowered = lowerText(text);
    EXPECT_THAT(lowered.error, HasSubstr(message));
    EXPECT_EQ(lowered.problems, "") << text;
  }
}

}  // namespace
}  // namespace cocl::ptx
