// Whole PTX modules: parameters, calls, variables and directives.
// flags: -lcuda
#include <cstddef>

#include "ptx/loaded.h"

namespace {

using Ints = std::vector<int>;

struct alignas(16) Record {
  char tag;
  short pair[2];
  const int* table;
  double scale;
};

void test_parameters() {
  CUmodule module = load(R"(
    .visible .entry mixed(.param .u64 out, .param .s8 small, .param .align 16 .b8 record[32], .param .f32 real,
                          .param .u16 words[3], .param .u64 .ptr .global .align 4 declared) {
      .reg .b32 %r<9>; .reg .b64 %rd<4>; .reg .b16 a, b; .reg .f64 d; .reg .f32 f;
      ld.param.u64 %rd0, [out];
      ld.param.s8 %r0, [small];
      ld.param.u16 a, [record+2];
      cvt.s32.s16 %r1, a;
      ld.param.u64 %rd1, [record+8];
      ld.global.u32 %r2, [%rd1+4];
      ld.param.f64 d, [record+16];
      cvt.rzi.s32.f64 %r3, d;
      st.global.v4.u32 [%rd0], {%r0, %r1, %r2, %r3};
      ld.param.f32 f, [real];
      cvt.rzi.s32.f32 %r4, f;
      mov.u64 %rd2, words;
      mad.wide.u32 %rd2, %r4, 2, %rd2;
      ld.param.u16 %r5, [%rd2];
      ld.param.u64 %rd3, [declared];
      ld.global.nc.u32 %r6, [%rd3+8];
      ld.param.u16 %r7, words[1];
      st.global.v4.u32 [%rd0+16], {%r4, %r5, %r6, %r7};
    })");
  const int* table = to_device(Ints{10, 11, 12});
  struct {
    unsigned short values[3];
  } words = {{7, 8, 9}};
  CHECK(results(module, "mixed", 1, 8, static_cast<signed char>(-3), Record{1, {-4, 5}, table, 6.5}, 2.0f, words,
                table) == (Ints{-3, -4, 11, 6, 2, 9, 12, 8}));
  size_t offset = 0, bytes = 0;
  OK(cuFuncGetParamInfo(function(module, "mixed"), 2, &offset, &bytes));
  CHECK(offset == 16 && bytes == 32);
}

void test_calls() {
  CUmodule module = load(R"(
    .func (.param .b32 result) factorial(.param .b32 n);
    .func (.reg .u32 sum) add(.reg .u32 a, .reg .u32 b) { add.u32 sum, a, b; ret; }
    .func (.param .align 4 .b8 swapped[8]) swap(.param .align 4 .b8 pair[8]) {
      .reg .b32 x, y;
      ld.param.b32 x, [pair]; ld.param.b32 y, [pair+4];
      st.param.b32 [swapped], y; st.param.b32 [swapped+4], x;
    }
    .func (.param .b32 result) twice(.param .b32 n) { .reg .b32 x; ld.param.b32 x, [n]; add.u32 x, x, x; st.param.b32 [result], x; }
    .func (.param .b32 result) square(.param .b32 n) { .reg .b32 x; ld.param.b32 x, [n]; mul.lo.u32 x, x, x; st.param.b32 [result], x; }
    .func (.param .b32 result) power_of_two(.param .b32 n);
    .alias power_of_two, square;
    .global .align 8 .u64 table[3] = {twice, power_of_two, factorial};

    .func (.param .b32 result) factorial(.param .b32 n) {
      .reg .b32 x, y; .reg .pred p;
      ld.param.b32 x, [n];
      st.param.b32 [result], 1;
      setp.le.u32 p, x, 1;
      @p ret;
      { .param .b32 in; .param .b32 out;
        sub.u32 y, x, 1; st.param.b32 [in], y;
        call (out), factorial, (in);
        ld.param.b32 y, [out]; }
      mul.lo.u32 x, x, y;
      st.param.b32 [result], x;
    }

    .entry direct(.param .u64 out) {
      .reg .b32 %r<4>; .reg .b64 to;
      ld.param.u64 to, [out];
      call.uni (%r0), add, (40, 2);
      { .param .align 4 .b8 in[8]; .param .align 4 .b8 back[8];
        st.param.b32 [in], 1; st.param.b32 [in+4], 2;
        call (back), swap, (in);
        ld.param.b32 %r1, [back]; ld.param.b32 %r2, [back+4]; }
      { .param .b32 in; .param .b32 back;
        st.param.b32 [in], 5; call (back), factorial, (in); ld.param.b32 %r3, [back]; }
      st.v4.b32 [to], {%r0, %r1, %r2, %r3};
    }

    .entry indirect(.param .u64 out) {
      .reg .b32 i, x; .reg .b64 to, at, callee;
      ld.param.u64 to, [out];
      mov.u32 i, %tid.x;
      mov.u64 at, table;
      mad.wide.u32 at, i, 8, at;
      ld.global.u64 callee, [at];
      { .param .b32 in; .param .b32 back;
        shape: .callprototype (.param .b32 _) _ (.param .b32 _);
        st.param.b32 [in], 4; call (back), callee, (in), shape; ld.param.b32 x, [back]; }
      mad.wide.u32 to, i, 4, to;
      st.b32 [to], x;
    }

    .entry jump(.param .u64 out) {
      .reg .b32 i, x; .reg .b64 to;
      ld.param.u64 to, [out];
      mov.u32 i, %tid.x;
      mov.u32 x, 0;
      cases: .branchtargets second, first, last;
      brx.idx i, cases;
      first: add.u32 x, x, 1;
      second: add.u32 x, x, 10;
      last: mad.wide.u32 to, i, 4, to;
      st.b32 [to], x;
    })");
  CHECK(results(module, "direct", 1, 4) == (Ints{42, 2, 1, 120}));
  CHECK(results(module, "indirect", 3, 3) == (Ints{8, 16, 24}));
  CHECK(results(module, "jump", 3, 3) == (Ints{10, 11, 0}));
}

void test_variables() {
  CUmodule module = load(R"(
    .visible .const .align 4 .s32 grid[2][3] = {{1, 2}, {0, -4, 2 + 3}};
    .global .f32 reals[] = {1.5, 0f40200000, -4.0};
    .visible .global .u32 counter = 7;
    .global .u64 pointer = generic(grid) + 16;
    .global .align 1 .u8 packed[9] = {3, 0xFF(generic(counter)), 0xFF00(generic(counter)), 0xFF0000(generic(counter)),
        0xFF000000(generic(counter)), 0xFF00000000(generic(counter)), 0xFF0000000000(generic(counter)),
        0xFF000000000000(generic(counter)), 0xFF00000000000000(generic(counter))};
    .shared .align 4 .b32 tile[32];
    .extern .shared .align 16 .b8 dynamic[];

    .entry read(.param .u64 out) {
      .reg .b32 %r<8>; .reg .b64 to, p; .reg .f32 f; .reg .pred is;
      ld.param.u64 to, [out];
      ld.const.u32 %r0, [grid+8];
      ld.const.u32 %r1, [grid+12];
      ld.global.f32 f, [reals+8];
      cvt.rzi.s32.f32 %r2, f;
      ld.global.u64 p, [pointer];
      ld.u32 %r3, [p];
      st.v4.b32 [to], {%r0, %r1, %r2, %r3};
      atom.global.add.u32 %r4, [counter], 1;
      isspacep.const is, p;
      selp.u32 %r5, 1, 0, is;
      st.v2.b32 [to+16], {%r4, %r5};
    }

    .entry exchange(.param .u64 out) .maxntid 64, 1, 1 .minnctapersm 2 {
      .shared .align 8 .b8 own[256];
      .local .align 4 .b32 mine[4];
      .reg .b32 i, a, b, c, x, y, z; .reg .b64 to, l;
      ld.param.u64 to, [out];
      mov.u32 i, %tid.x;
      mov.u32 a, tile; mov.u32 b, own; mov.u32 c, dynamic;
      mad.lo.u32 a, i, 4, a; mad.lo.u32 b, i, 4, b; mad.lo.u32 c, i, 4, c;
      st.shared.u32 [a], i;
      mul.lo.u32 x, i, 10; st.shared.u32 [b], x;
      mul.lo.u32 x, i, 100; st.shared.u32 [c], x;
      bar.sync 0;
      ld.shared.u32 x, [tile+4]; ld.shared.u32 y, [own+8]; ld.shared.u32 z, [dynamic+12];
      st.local.u32 [mine], x; st.local.u32 [mine+4], y; st.local.u32 [mine+8], z; st.local.u32 [mine+12], 9;
      mov.u64 l, mine;
      mad.wide.u32 l, i, 4, l;
      cvta.local.u64 l, l;
      ld.u32 x, [l];
      mad.wide.u32 to, i, 4, to;
      st.u32 [to], x;
    })");
  CHECK(results(module, "read", 1, 6) == (Ints{0, -4, -4, 5, 7, 1}));
  CHECK(results(module, "exchange", 4, 4) == (Ints{1, 20, 300, 9}));

  CUdeviceptr counter = 0, packed = 0, stored = 0;
  size_t bytes = 0;
  OK(cuModuleGetGlobal(&counter, &bytes, module, "counter"));
  CHECK(bytes == 4 && to_host(reinterpret_cast<int*>(counter), 1) == Ints{8});
  OK(cuModuleGetGlobal(&packed, &bytes, module, "packed"));
  OK(cuMemcpyDtoH(&stored, packed + 1, sizeof stored));
  CHECK(bytes == 9 && stored == counter);

  int value = 0;
  OK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function(module, "exchange")));
  CHECK(value == 384);
  OK(cuFuncGetAttribute(&value, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, function(module, "read")));
  CHECK(value == 0);
  CHECK(launch(function(module, "exchange"), 65, counter) == CUDA_ERROR_INVALID_VALUE);
}

// As LLVM writes it, with the directives of -g.
void test_system_calls() {
  CUmodule module = load(R"(
    .extern .func (.param .b64 func_retval0) malloc(.param .b64 malloc_param_0);
    .extern .func free(.param .b64 free_param_0);
    .extern .func (.param .b32 func_retval0) vprintf(.param .b64 vprintf_param_0, .param .b64 vprintf_param_1);
    .extern .func __assertfail(.param .b64 a, .param .b64 b, .param .b32 c, .param .b64 d, .param .b64 e) .noreturn;
    .global .align 1 .b8 $str[4] = {37, 100, 10};
    .file 1 "C:\kernels\", 0, 0

    .visible .entry heap(.param .u64 out) .reqntid 1 {
      .local .align 8 .b8 __local_depot0[8];
      .reg .b64 %SP, %SPL, %rd<4>; .reg .b32 %r<2>;
      .loc 1 4 0
    $L__func_begin0:
      mov.u64 %SPL, __local_depot0;
      cvta.local.u64 %SP, %SPL;
      ld.param.u64 %rd0, [out];
      .loc 1 9 3, function_name $L__info_string0, inlined_at 1 4 0
      { .param .b64 param0; .param .b64 retval0; st.param.b64 [param0], 16; call.uni (retval0), malloc, (param0);
        ld.param.b64 %rd1, [retval0]; }
      st.volatile.u32 [%rd1+4], 33;
      ld.volatile.u32 %r0, [%rd1+4];
      { .param .b64 param0; st.param.b64 [param0], %rd1; call.uni free, (param0); }
      st.local.u32 [%SPL], %r0;
      cvta.global.u64 %rd2, $str;
      { .param .b64 param0; .param .b64 param1; .param .b32 retval0;
        st.param.b64 [param0], %rd2; st.param.b64 [param1], %SP;
        call.uni (retval0), vprintf, (param0, param1);
        ld.param.b32 %r1, [retval0]; }
      st.v2.u32 [%rd0], {%r0, %r1};
      ret;
    }

    .visible .entry fails() {
      .reg .b64 text;
      cvta.global.u64 text, $str;
      { .param .b64 a; .param .b32 line; .param .b64 size;
        st.param.b64 [a], text; st.param.b32 [line], 3; st.param.b64 [size], 1;
        call.uni __assertfail, (a, a, line, a, size); }
    }
    .section .debug_str { $L__info_string0: .b8 102, 0 })");
  CHECK(results(module, "heap", 1, 2) == (Ints{33, 1}));
  CHECK(launch(function(module, "fails"), 1) == CUDA_ERROR_ASSERT);
}

}  // namespace

int main() {
  test_parameters();
  test_calls();
  test_variables();
  test_system_calls();  // last, since a failed assertion ends the context
  return finish();
}
