/* FFTW 3's interface over cuFFT. Link with -lcufftw. */
#ifndef _CUFFTW_H_
#define _CUFFTW_H_

#include <stdio.h>

#include "cufft.h"

#define FFTW_FORWARD -1
#define FFTW_BACKWARD 1
#define FFTW_INVERSE 1

/* The planner ignores all of these. */
#define FFTW_ESTIMATE 0x01
#define FFTW_MEASURE 0x02
#define FFTW_PATIENT 0x03
#define FFTW_EXHAUSTIVE 0x04
#define FFTW_WISDOM_ONLY 0x05
#define FFTW_DESTROY_INPUT 0x08
#define FFTW_PRESERVE_INPUT 0x0C
#define FFTW_UNALIGNED 0x10

/* C's own complex types, if complex.h came first. */
#if defined(_Complex_I) && defined(complex) && !defined(FFTW_NO_Complex)
typedef double _Complex fftw_complex;
typedef float _Complex fftwf_complex;
#else
typedef double fftw_complex[2];
typedef float fftwf_complex[2];
#endif

typedef void *fftw_plan, *fftwf_plan;

/* A length, and the strides of the input and the output. */
typedef struct {
  int n, is, os;
} fftw_iodim;
typedef struct {
  ptrdiff_t n, is, os;
} fftw_iodim64;
typedef fftw_iodim fftwf_iodim;
typedef fftw_iodim64 fftwf_iodim64;

/* The last parameters are the flags, after the sign if the transform has one. */
#define COCL_FFTW_KIND(X, kind, In, Out, ...)                                                                          \
  X##_plan X##_plan_##kind##_1d(int n, In* in, Out* out, __VA_ARGS__);                                                 \
  X##_plan X##_plan_##kind##_2d(int n0, int n1, In* in, Out* out, __VA_ARGS__);                                        \
  X##_plan X##_plan_##kind##_3d(int n0, int n1, int n2, In* in, Out* out, __VA_ARGS__);                                \
  X##_plan X##_plan_##kind(int rank, const int* n, In* in, Out* out, __VA_ARGS__);                                     \
  X##_plan X##_plan_many_##kind(int rank, const int* n, int batch, In* in, const int* inembed, int istride, int idist, \
                                Out* out, const int* onembed, int ostride, int odist, __VA_ARGS__);                    \
  X##_plan X##_plan_guru_##kind(int rank, const X##_iodim* axes, int batchRank, const X##_iodim* batchAxes, In* in,    \
                                Out* out, __VA_ARGS__);                                                                \
  X##_plan X##_plan_guru64_##kind(int rank, const X##_iodim64* axes, int batchRank, const X##_iodim64* batchAxes,      \
                                  In* in, Out* out, __VA_ARGS__);                                                      \
  void X##_execute_##kind(X##_plan plan, In* in, Out* out);

#define COCL_FFTW_PRECISION(X, Real)                                                        \
  COCL_FFTW_KIND(X, dft, X##_complex, X##_complex, int sign, unsigned flags)                \
  COCL_FFTW_KIND(X, dft_r2c, Real, X##_complex, unsigned flags)                             \
  COCL_FFTW_KIND(X, dft_c2r, X##_complex, Real, unsigned flags)                             \
  void X##_execute(X##_plan plan);                                                          \
  void X##_destroy_plan(X##_plan plan);                                                     \
  void X##_print_plan(X##_plan plan);                                                       \
  double X##_cost(X##_plan plan);                                                           \
  void X##_flops(X##_plan plan, double* additions, double* multiplications, double* fused); \
  void* X##_malloc(size_t bytes);                                                           \
  void X##_free(void* memory);                                                              \
  void X##_export_wisdom_to_file(FILE* file);                                               \
  int X##_import_wisdom_from_file(FILE* file);                                              \
  void X##_set_timelimit(double seconds);                                                   \
  void X##_cleanup(void);

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

COCL_FFTW_PRECISION(fftw, double)
COCL_FFTW_PRECISION(fftwf, float)

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#undef COCL_FFTW_PRECISION
#undef COCL_FFTW_KIND

#endif
