// Constructs Givens rotations, on whichever side the numbers are.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

template <class Real>
BLAS_INLINE void rotg(Real& a, Real& b, Real& cosine, Real& sine) {
  if (b == 0) {
    cosine = 1, sine = 0;
    return;
  }
  const bool firstIsLarger = fabs(a) > fabs(b);
  const Real r = copysign(hypot(a, b), firstIsLarger ? a : b);
  cosine = a / r, sine = b / r;
  a = r;
  // From this one number, both can be recovered.
  b = firstIsLarger ? sine : cosine == 0 ? 1 : 1 / cosine;
}

template <class Real>
BLAS_INLINE void rotg(Complex<Real>& a, Complex<Real>& b, Real& cosine, Complex<Real>& sine) {
  const Real first = hypot(a.x, a.y);
  if (first == 0) {
    cosine = 0, sine = {1, 0}, a = b;
    return;
  }
  const Real norm = hypot(first, hypot(b.x, b.y));
  const Complex<Real> phase = a / first;
  cosine = first / norm, sine = phase * (conjugated(b) / norm), a = norm * phase;
}

// Lawson, Hanson, Kincaid and Krogh's modified rotation. The flag says which elements of h are implied.
template <class Real>
BLAS_INLINE void rotmg(Real& d1, Real& d2, Real& x1, Real y1, Real* parameters) {
  const Real p1 = d1 * x1, p2 = d2 * y1, q1 = p1 * x1, q2 = p2 * y1;
  if (d1 >= 0 && p2 == 0) {
    parameters[0] = -2;
    return;
  }
  Real flag = -1, h11 = 0, h21 = 0, h12 = 0, h22 = 0;
  if (d1 >= 0 && fabs(q1) > fabs(q2) && 1 + q2 / q1 > 0) {
    flag = 0, h11 = 1, h21 = -y1 / x1, h12 = p2 / p1, h22 = 1;
    const Real u = 1 - h12 * h21;
    d1 /= u, d2 /= u, x1 *= u;
  } else if (d1 >= 0 && q2 > 0) {
    flag = 1, h11 = p1 / p2, h21 = -1, h12 = 1, h22 = x1 / y1;
    const Real u = 1 + h11 * h22, next = d2 / u;
    d2 = d1 / u, d1 = next, x1 = y1 * u;
  } else {
    d1 = d2 = x1 = 0;
  }

  // Brings a weight back into range, and returns the factor for its row of h.
  const auto rescale = [&flag](Real& weight) {
    constexpr Real kStep = 4096, kLimit = kStep * kStep;
    Real factor = 1;
    while (weight != 0 && isfinite(weight) && (fabs(weight) <= 1 / kLimit || fabs(weight) >= kLimit)) {
      const Real step = fabs(weight) < 1 ? 1 / kStep : kStep;
      flag = -1, weight /= step * step, factor *= step;
    }
    return factor;
  };
  const Real first = rescale(d1), second = rescale(d2);
  x1 *= first;
  parameters[0] = flag;
  if (flag != 0) parameters[1] = h11 * first, parameters[4] = h22 * second;
  if (flag != 1) parameters[2] = h21 * second, parameters[3] = h12 * first;
}

template <class T>
__global__ void rotgKernel(T* a, T* b, RealOf<T>* cosine, T* sine) {
  if (threadIdx.x == 0) rotg(*a, *b, *cosine, *sine);
}

template <class Real>
__global__ void rotmgKernel(Real* d1, Real* d2, Real* x1, const Real* y1, Real* parameters) {
  if (threadIdx.x == 0) rotmg(*d1, *d2, *x1, *y1, parameters);
}

}  // namespace

void makeRotation(cudaStream_t stream, bool onDevice, cudaDataType type, void* const (&arguments)[4]) {
  for (const void* argument : arguments) require(argument != nullptr);
  dispatch<kPlain>({Matrix{.type = type}}, [&]<class A>(A) {
    const auto number = [&](int place) { return static_cast<A::Value*>(arguments[place]); };
    auto* cosine = static_cast<A::Real*>(arguments[2]);
    if (!onDevice) return rotg(*number(0), *number(1), *cosine, *number(3));
    launch(stream, rotgKernel<typename A::Value>, 1, number(0), number(1), cosine, number(3));
  });
}

void makeModifiedRotation(cudaStream_t stream, bool onDevice, cudaDataType type, void* const (&arguments)[5]) {
  for (const void* argument : arguments) require(argument != nullptr);
  dispatch<kPlain>({Matrix{.type = type}}, [&]<class A>(A) {
    const auto number = [&](int place) { return static_cast<A::Real*>(arguments[place]); };
    if (!onDevice) return rotmg(*number(0), *number(1), *number(2), *number(3), number(4));
    launch(stream, rotmgKernel<typename A::Real>, 1, number(0), number(1), number(2), number(3), number(4));
  });
}

}  // namespace cocl::blas
