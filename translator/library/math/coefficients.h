// Written by fit_coefficients.py.
#pragma once

#include "translator/library/math/pair.h"

namespace cocl::math {

template <class T>
struct Zero {
  Pair<T> position;
  T slope;
};

template <class T>
struct Constants;

template <>
struct Constants<float> {
  static constexpr Pair<float> kLn2 = {0x1.62e43p-1F, -0x1.05c61p-29F};
  static constexpr Pair<float> kLn10 = {0x1.26bb1cp+1F, -0x1.12aabap-25F};
  static constexpr Pair<float> kLog2E = {0x1.715476p+0F, 0x1.4ae0cp-26F};
  static constexpr Pair<float> kLog10E = {0x1.bcb7b2p-2F, -0x1.5b235ep-27F};
  static constexpr Pair<float> kPi = {0x1.921fb6p+1F, -0x1.777a5cp-24F};
  static constexpr Pair<float> kTwoOverPi = {0x1.45f306p-1F, 0x1.b9391p-26F};
  static constexpr Pair<float> kTwoThirds = {0x1.555556p-1F, -0x1.555556p-26F};
  static constexpr Pair<float> kRootHalf = {0x1.6a09e6p-1F, 0x1.9fcef4p-27F};
  static constexpr Pair<float> kHalfRootPi = {0x1.c5bf8ap-1F, -0x1.c96212p-26F};
  static constexpr Pair<float> kEuler = {0x1.2788dp-1F, -0x1.c824f4p-28F};
  static constexpr Pair<float> kLogPi = {0x1.250d04p+0F, 0x1.1cf438p-25F};
  static constexpr Pair<float> kHalfLogTwoPi = {0x1.d67f1cp-1F, 0x1.0c97d6p-26F};
  static constexpr Pair<float> kLog2Ten = {0x1.a934fp+1F, 0x1.2f346ep-24F};
  static constexpr Pair<float> kLog10Two = {0x1.344136p-2F, -0x1.ec10cp-27F};
  static constexpr float kPiRest = -0x1.ee59dap-49F;
  // The parts of pi / 2, none of them negative.
  static constexpr float kRightAngleHigh = 0x1.921fb4p+0F;
  static constexpr float kRightAngleMiddle = 0x1.4442dp-24F;
  static constexpr float kRightAngleLow = 0x1.846988p-48F;
  // Sums whose parts, but for the last, are short enough to multiply exactly.
  static constexpr Pair<float> kShortLn2 = {0x1.62ep-1F, 0x1.0bfbe8p-15F};
  static constexpr Pair<float> kShortLog2E = {0x1.716p+0F, -0x1.7135a8p-13F};
  static constexpr Pair<float> kShortLog10Two = {0x1.344p-2F, 0x1.3509f8p-18F};
  static constexpr int kQuarterTurnDigits = 14;
  static constexpr float kQuarterTurn1 = 0x1.922p+0F;
  static constexpr float kQuarterTurn2 = -0x1.2afp-18F;
  static constexpr float kQuarterTurn3 = 0x1.0b48p-34F;
  static constexpr float kQuarterTurn4 = -0x1.ee59dap-50F;
  // The first zeros of J0, J1, Y0 and Y1.
  static constexpr Zero<float> kBesselZeros[4][3] = {{{{0x1.33d152p+1F, 0x1.d2e368p-24F}, -0x1.09cdb4p-1F},
                                                      {{0x1.6148f6p+2F, -0x1.34f46ep-24F}, 0x1.5c6e6p-2F},
                                                      {{0x1.14eb56p+3F, 0x1.999bdap-22F}, -0x1.15f798p-2F}},
                                                     {{{0x1.ea7558p+1F, -0x1.4a121ep-24F}, -0x1.9c6cf6p-2F},
                                                      {{0x1.c0ff6p+2F, -0x1.8971b6p-23F}, 0x1.33518cp-2F},
                                                      {{0x1.458d0ep+3F, -0x1.e8407ap-22F}, -0x1.ff6546p-3F}},
                                                     {{{0x1.c982ecp-1F, -0x1.cafa06p-27F}, 0x1.c24372p-1F},
                                                      {{0x1.fa9534p+1F, 0x1.b30ad4p-24F}, -0x1.9c3426p-2F},
                                                      {{0x1.c581dcp+2F, 0x1.39c84p-24F}, 0x1.334ccap-2F}},
                                                     {{{0x1.193beep+1F, -0x1.6401b8p-24F}, 0x1.0aa484p-1F},
                                                      {{0x1.5b7fe4p+2F, 0x1.d0f606p-23F}, -0x1.5c7c56p-2F},
                                                      {{0x1.13127ap+3F, 0x1.cc2d36p-22F}, 0x1.15f994p-2F}}};
};

// (exp(x) - 1 - x) / x^2, for |x| < log(2) / 2
template <class Way = Fused>
DEVICE inline float expTail(float x) {
  return polynomial<Way>(x, 0x1p-1F, 0x1.5554acp-3F, 0x1.5554fp-5F, 0x1.122a2ap-7F, 0x1.6d4394p-10F);
}

// 2 (atanh(s) - s) / s^3 of x = s^2, for s < 3 - sqrt(8)
template <class Way = Fused>
DEVICE inline float atanhTail(float x) {
  return polynomial<Way>(x, 0x1.55557ap-1F, 0x1.995ed6p-2F, 0x1.31e096p-2F);
}

// 2 (atanh(s) - s - s^3 / 3) / s^5, likewise
template <class Way = Fused>
DEVICE inline float atanhFarTail(float x) {
  return polynomial<Way>(x, 0x1.999998p-2F, 0x1.2493acp-2F, 0x1.c644a6p-3F, 0x1.8fedc8p-3F);
}

// (sin(r) - r) / r^3 of x = r^2, for r < pi / 4
template <class Way = Fused>
DEVICE inline float sinTail(float x) {
  return polynomial<Way>(x, -0x1.555544p-3F, 0x1.1106cep-7F, -0x1.991fccp-13F);
}

// (cos(r) - 1 + r^2 / 2) / r^4, likewise
template <class Way = Fused>
DEVICE inline float cosTail(float x) {
  return polynomial<Way>(x, 0x1.55554ap-5F, -0x1.6c0c1cp-10F, 0x1.99e1d6p-16F);
}

// (tan(r) - r) / r^3 of x = r^2, for r < pi / 4
template <class Way = Fused>
DEVICE inline float tanTail(float x) {
  return polynomial<Way>(x, 0x1.555564p-2F, 0x1.110ca8p-3F, 0x1.bb029p-5F, 0x1.5b2c9p-6F, 0x1.6ac124p-7F,
                         -0x1.ab50e6p-13F, 0x1.283222p-8F);
}

// (sin(pi t) - pi t) / t^3 of x = t^2, for t < 1 / 4
template <class Way = Fused>
DEVICE inline float sinpiTail(float x) {
  return polynomial<Way>(x, -0x1.4abbbep+2F, 0x1.465fc8p+1F, -0x1.2dbeaep-1F);
}

// (cos(pi t) - 1) / t^2, likewise
template <class Way = Fused>
DEVICE inline float cospiTail(float x) {
  return polynomial<Way>(x, -0x1.3bd3ccp+2F, 0x1.03c1b6p+2F, -0x1.55b684p+0F, 0x1.d61e28p-3F);
}

// (asin(t) - t) / t^3 of x = t^2, for t < 1 / 2
template <class Way = Fused>
DEVICE inline float asinTail(float x) {
  return polynomial<Way>(x, 0x1.5555cap-3F, 0x1.3301acp-4F, 0x1.74808cp-5F, 0x1.8c2538p-6F, 0x1.59652cp-5F);
}

// (sinh(t) - t) / t^3 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline float sinhTail(float x) {
  return polynomial<Way>(x, 0x1.55559cp-3F, 0x1.10f6ap-7F, 0x1.ab631p-13F);
}

// erf(t) / t - 1 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline float erfTail(float x) {
  return polynomial<Way>(x, 0x1.06eba8p-3F, -0x1.81274p-2F, 0x1.ce2d5p-4F, -0x1.b7fe8ep-6F, 0x1.542deep-8F,
                         -0x1.a5099ep-11F, 0x1.4c2f4cp-14F);
}

// (1 + 2 t) erfcx(t) - 1 of x = (t - 3) / (t + 3), for t > 0
template <class Way = Fused>
DEVICE inline float erfcxTail(float x) {
  return polynomial<Way>(x, 0x1.03148cp-2F, -0x1.15c08p-3F, -0x1.85a18cp-5F, 0x1.0982dep-3F, -0x1.e88bdcp-4F,
                         0x1.17d2f8p-4F, -0x1.8563dcp-6F, 0x1.479a9p-9F, 0x1.ec4dccp-10F, -0x1.7d0618p-11F,
                         -0x1.889b5cp-14F, 0x1.44b226p-14F);
}

// (erfinv(y) / y - sqrt(pi) / 2) / w of x = w - 2, for w = -log(1 - y^2) < 4
template <class Way = Fused>
DEVICE inline float erfinvNear(float x) {
  return polynomial<Way>(x, 0x1.f6c5a2p-3F, 0x1.1818a4p-9F, -0x1.0d080ep-9F, 0x1.79e3ep-13F, 0x1.2ba722p-16F,
                         -0x1.583976p-18F, 0x1.222b68p-23F, 0x1.6d5ea4p-24F, -0x1.551ec4p-27F);
}

// erfinv(y) / y - sqrt(w) of x = sqrt(w) - 3.5, for 4 < w < 25
template <class Way = Fused>
DEVICE inline float erfinvMiddle(float x) {
  return polynomial<Way>(x, -0x1.50ecdcp-3F, 0x1.e2eb54p-8F, 0x1.ad6ee8p-9F, -0x1.0e5714p-9F, 0x1.1fc27ep-10F,
                         -0x1.65bcf6p-11F, 0x1.b6f8fcp-12F, -0x1.cecc32p-13F, 0x1.8e33a2p-14F, -0x1.4c4294p-17F,
                         -0x1.a4e59cp-16F, 0x1.991876p-17F, 0x1.6614aep-20F, -0x1.5961a4p-20F);
}

// erfinv(y) / (y sqrt(w)) - 1 of x = log(w) - 4, for the other w
template <class Way = Fused>
DEVICE inline float erfinvFar(float x) {
  return polynomial<Way>(x, -0x1.1b2ed4p-6F, 0x1.a18b6cp-7F, -0x1.0d612p-8F, 0x1.4726eep-11F, 0x1.ae3b4ep-16F,
                         -0x1.562606p-15F, 0x1.9de3a6p-17F);
}

// (lgamma(2 + x) - (1 - gamma) x) / x^2, for |x| < 1 / 2
template <class Way = Fused>
DEVICE inline float lgammaTail(float x) {
  return polynomial<Way>(x, 0x1.4a34ccp-2F, -0x1.13dffep-4F, 0x1.51347cp-6F, -0x1.e40deap-8F, 0x1.79938cp-9F,
                         -0x1.36ff1cp-10F, 0x1.2902acp-11F, -0x1.093464p-12F);
}

// t (lgamma(t) - (t - 1 / 2) log(t) + t - log(2 pi) / 2) of x = 1 / t^2, for t > 8
template <class Way = Fused>
DEVICE inline float stirlingTail(float x) {
  return polynomial<Way>(x, 0x1.555546p-4F, -0x1.6a1b3cp-9F);
}

// (log(1 + x) - x) / x^2, for sqrt(1 / 2) < 1 + x < sqrt(2)
template <class Way = Fused>
DEVICE inline float logTail(float x) {
  return polynomial<Way>(x, -0x1.fffff8p-2F, 0x1.55555p-2F, -0x1.000432p-2F, 0x1.99a428p-3F, -0x1.5425c8p-3F,
                         0x1.226c4ap-3F, -0x1.0f3dccp-3F, 0x1.086db8p-3F, -0x1.387332p-4F);
}

// (atan(t) - t) / t^3 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline float wideAtanTail(float x) {
  return polynomial<Way>(x, -0x1.5554d6p-2F, 0x1.9977dep-3F, -0x1.23022cp-3F, 0x1.b49da6p-4F, -0x1.34c87p-4F,
                         0x1.60b174p-5F, -0x1.0a9736p-6F, 0x1.7bafep-9F);
}

// As atanhTail, with the digits that pow needs
template <class Way = Fused>
DEVICE inline float fineAtanhTail(float x) {
  return polynomial<Way>(x, 0x1.555554p-1F, 0x1.999bd4p-2F, 0x1.23f1a2p-2F, 0x1.ec1daap-3F);
}

// (tanh(t) - t) / t^3 of x = t^2, for t < 7 / 8
template <class Way = Fused>
DEVICE inline float tanhTail(float x) {
  return polynomial<Way>(x, -0x1.555518p-2F, 0x1.1104b6p-3F, -0x1.b86b26p-5F, 0x1.585f04p-6F, -0x1.cb1ee2p-8F,
                         0x1.67b512p-10F);
}

// log2(erfc(x)), for 1 < x < 4
template <class Way = Fused>
DEVICE inline float erfcExponent(float x) {
  return polynomial<Way>(x, -0x1.f68d0cp-9F, -0x1.9cb908p+0F, -0x1.e36366p-1F, -0x1.060b5p-3F, 0x1.5dc4f6p-6F,
                         -0x1.b417f4p-10F);
}

// sin(2 pi t) / t of x = t^2, for t < 1 / 4
template <class Way = Fused>
DEVICE inline float roughSine(float x) {
  return polynomial<Way>(x, 0x1.921fb4p+2F, -0x1.4abbaap+5F, 0x1.466662p+6F, -0x1.321fb6p+6F, 0x1.3b5414p+5F);
}

template <>
struct Constants<double> {
  static constexpr Pair<double> kLn2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
  static constexpr Pair<double> kLn10 = {0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53};
  static constexpr Pair<double> kLog2E = {0x1.71547652b82fep+0, 0x1.777d0ffda0d24p-56};
  static constexpr Pair<double> kLog10E = {0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57};
  static constexpr Pair<double> kPi = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53};
  static constexpr Pair<double> kTwoOverPi = {0x1.45f306dc9c883p-1, -0x1.6b01ec5417056p-55};
  static constexpr Pair<double> kTwoThirds = {0x1.5555555555555p-1, 0x1.5555555555555p-55};
  static constexpr Pair<double> kRootHalf = {0x1.6a09e667f3bcdp-1, -0x1.bdd3413b26456p-55};
  static constexpr Pair<double> kHalfRootPi = {0x1.c5bf891b4ef6bp-1, -0x1.618f13eb7ca89p-55};
  static constexpr Pair<double> kEuler = {0x1.2788cfc6fb619p-1, -0x1.6cb90701fbfabp-58};
  static constexpr Pair<double> kLogPi = {0x1.250d048e7a1bdp+0, 0x1.7abf2ad8d5088p-57};
  static constexpr Pair<double> kHalfLogTwoPi = {0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55};
  static constexpr Pair<double> kLog2Ten = {0x1.a934f0979a371p+1, 0x1.7f2495fb7fa6dp-53};
  static constexpr Pair<double> kLog10Two = {0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59};
  static constexpr double kPiRest = -0x1.f1976b7ed8fbcp-109;
  // The parts of pi / 2, none of them negative.
  static constexpr double kRightAngleHigh = 0x1.921fb54442d18p+0;
  static constexpr double kRightAngleMiddle = 0x1.1a62633145c06p-54;
  static constexpr double kRightAngleLow = 0x1.c1cd129024e08p-107;
  // Sums whose parts, but for the last, are short enough to multiply exactly.
  static constexpr Pair<double> kShortLn2 = {0x1.62e43p-1, -0x1.05c610ca86c39p-29};
  static constexpr Pair<double> kShortLog2E = {0x1.7154768p+0, -0x1.6a3e80f444178p-27};
  static constexpr Pair<double> kShortLog10Two = {0x1.344135p-2, 0x1.3ef3fde623e25p-31};
  static constexpr int kQuarterTurnDigits = 32;
  static constexpr double kQuarterTurn1 = 0x1.921fb544p+0;
  static constexpr double kQuarterTurn2 = 0x1.0b4611a6p-34;
  static constexpr double kQuarterTurn3 = 0x1.3198a2ep-69;
  static constexpr double kQuarterTurn4 = 0x1.b839a252049c1p-104;
  // The first zeros of J0, J1, Y0 and Y1.
  static constexpr Zero<double> kBesselZeros[4][3] = {
      {{{0x1.33d152e971b4p+1, -0x1.0f539d7da258ep-53}, -0x1.09cdb3655128p-1},
       {{0x1.6148f5b2c2e45p+2, 0x1.75054cd60a517p-54}, 0x1.5c6e60a097823p-2},
       {{0x1.14eb56cccdecap+3, -0x1.51970714c7c25p-52}, -0x1.15f7977a772d4p-2}},
      {{{0x1.ea75575af6f09p+1, -0x1.60155a9d1b256p-53}, -0x1.9c6cf582cbf7fp-2},
       {{0x1.c0ff5f3b4725p+2, -0x1.b226d9d243827p-54}, 0x1.33518b3874e8ap-2},
       {{0x1.458d0d0bdfc29p+3, 0x1.02610a51562b6p-51}, -0x1.ff654544ebcd1p-3}},
      {{{0x1.c982eb8d417eap-1, 0x1.ea9d270347f83p-56}, 0x1.c24371844b88ap-1},
       {{0x1.fa9534d98569cp+1, -0x1.f06ae7804384ep-54}, -0x1.9c34256a12a0cp-2},
       {{0x1.c581dc4e72103p+2, -0x1.9774a495f56cfp-54}, 0x1.334cca0697a5bp-2}},
      {{{0x1.193bed4dff243p+1, -0x1.bd1e50d219bfdp-55}, 0x1.0aa48442f014bp-1},
       {{0x1.5b7fe4e87b02ep+2, 0x1.dfe7bac228e8cp-52}, -0x1.5c7c556f0c19ap-2},
       {{0x1.13127ae6169b4p+3, 0x1.479cc068d9046p-52}, 0x1.15f993fceab5cp-2}}};
};

// (exp(x) - 1 - x) / x^2, for |x| < log(2) / 2
template <class Way = Fused>
DEVICE inline double expTail(double x) {
  return polynomial<Way>(x, 0x1.0000000000005p-1, 0x1.5555555555563p-3, 0x1.5555555552084p-5, 0x1.111111110d677p-7,
                         0x1.6c16c17f5f8a2p-10, 0x1.a01a01b73e152p-13, 0x1.a019a5fb58bc1p-16, 0x1.71ddfp-19,
                         0x1.28a34p-22, 0x1.af5fep-26);
}

// 2 (atanh(s) - s) / s^3 of x = s^2, for s < 3 - sqrt(8)
template <class Way = Fused>
DEVICE inline double atanhTail(double x) {
  return polynomial<Way>(x, 0x1.55555555555a7p-1, 0x1.999999997c667p-2, 0x1.249249437ac2dp-2, 0x1.c71c5169a8696p-3,
                         0x1.74665p-3, 0x1.39a0ap-3, 0x1.2f0fcp-3);
}

// 2 (atanh(s) - s - s^3 / 3) / s^5, likewise
template <class Way = Fused>
DEVICE inline double atanhFarTail(double x) {
  return polynomial<Way>(x, 0x1.999999999998p-2, 0x1.24924924944fdp-2, 0x1.c71c71c49e192p-3, 0x1.745d1855170edp-3,
                         0x1.3b136p-3, 0x1.1120ep-3, 0x1.de2d9p-4, 0x1.eb3dep-4);
}

// (sin(r) - r) / r^3 of x = r^2, for r < pi / 4
template <class Way = Fused>
DEVICE inline double sinTail(double x) {
  return polynomial<Way>(x, -0x1.5555555555546p-3, 0x1.111111110f48cp-7, -0x1.a01a019b9e6c8p-13, 0x1.71de3519f4d02p-19,
                         -0x1.ae5e2p-26, 0x1.5d7f4p-33);
}

// (cos(r) - 1 + r^2 / 2) / r^4, likewise
template <class Way = Fused>
DEVICE inline double cosTail(double x) {
  return polynomial<Way>(x, 0x1.555555555554bp-5, -0x1.6c16c16c14f1dp-10, 0x1.a01a019c67dd2p-16, -0x1.27e4f7cddf06cp-22,
                         0x1.1ee9cp-29, -0x1.8f96cp-37);
}

// (tan(r) - r) / r^3 of x = r^2, for r < pi / 4
template <class Way = Fused>
DEVICE inline double tanTail(double x) {
  return polynomial<Way>(x, 0x1.55555555554c1p-2, 0x1.111111111b55p-3, 0x1.ba1ba1b221a9ep-5, 0x1.664f4a13647b6p-6,
                         0x1.226e06d910508p-7, 0x1.d6daca39c05c2p-9, 0x1.7d487142d7ea3p-10, 0x1.3896e7ca8ff71p-11,
                         0x1.cb5a9p-13, 0x1.2c8b2p-13, -0x1.2c7a8p-15, 0x1.9b18p-14, -0x1.9ec04p-15, 0x1.703dp-16);
}

// (sin(pi t) - pi t) / t^3 of x = t^2, for t < 1 / 4
template <class Way = Fused>
DEVICE inline double sinpiTail(double x) {
  return polynomial<Way>(x, -0x1.4abbce625be46p+2, 0x1.466bc67758ce2p+1, -0x1.32d2cce32afd8p-1, 0x1.5078301449dd9p-4,
                         -0x1.e300ap-8, 0x1.e4019p-12);
}

// (cos(pi t) - 1) / t^2, likewise
template <class Way = Fused>
DEVICE inline double cospiTail(double x) {
  return polynomial<Way>(x, -0x1.3bd3cc9be45e2p+2, 0x1.03c1f081b5cf3p+2, -0x1.55d3c7e3e4bbp+0, 0x1.e1f50693f464cp-3,
                         -0x1.a6d1fp-6, 0x1.f9cc6p-10, -0x1.b26e5p-14);
}

// (asin(t) - t) / t^3 of x = t^2, for t < 1 / 2
template <class Way = Fused>
DEVICE inline double asinTail(double x) {
  return polynomial<Way>(x, 0x1.55555555553abp-3, 0x1.333333336d0c4p-4, 0x1.6db6db431afdap-5, 0x1.f1c72c0abee94p-6,
                         0x1.6e89f89b58ec8p-6, 0x1.1c6b9de70538fp-6, 0x1.c7032p-7, 0x1.8e9f2p-7, 0x1.ad087p-8,
                         0x1.3f1dcp-6, -0x1.08823p-6, 0x1.04fa6p-5);
}

// (sinh(t) - t) / t^3 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline double sinhTail(double x) {
  return polynomial<Way>(x, 0x1.5555555555544p-3, 0x1.1111111111b17p-7, 0x1.a01a019fac67fp-13, 0x1.71de3a6aad73ep-19,
                         0x1.ae646p-26, 0x1.611a3p-33, 0x1.b4d1ap-41);
}

// erf(t) / t - 1 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline double erfTail(double x) {
  return polynomial<Way>(x, 0x1.06eba8214db69p-3, -0x1.812746b0379dap-2, 0x1.ce2f21a0416acp-4, -0x1.b82ce31211c3ap-6,
                         0x1.565bccfb35829p-8, -0x1.c02db079e5f3fp-11, 0x1.f9a2bf62c69dap-14, -0x1.f4ca8ec21fceep-17,
                         0x1.b9823p-20, -0x1.5c15p-23, 0x1.d777cp-27, -0x1.acbacp-31);
}

// (1 + 2 t) erfcx(t) - 1 of x = (t - 3) / (t + 3), for t > 0
template <class Way = Fused>
DEVICE inline double erfcxTail(double x) {
  return polynomial<Way>(x, 0x1.03148b5f9261dp-2, -0x1.15c084bb9e8f1p-3, -0x1.85a15c58aa4dap-5, 0x1.098366a5b4632p-3,
                         -0x1.e88b803a4aae9p-4, 0x1.17ca2877f2f01p-4, -0x1.8574c40b65304p-6, 0x1.4b884e4113deap-9,
                         0x1.ef1bdd0d786b4p-10, -0x1.98db50c11f9ep-11, -0x1.b9126386e460ap-14, 0x1.065a32b0a4f73p-13,
                         0x1.4c228c0f8ddep-18, -0x1.513b2bb8fd94bp-16, -0x1.885c4p-21, 0x1.d20dcp-19, 0x1.7dfedp-22,
                         -0x1.4b09p-21, -0x1.2dabdp-23, 0x1.b5621p-24, 0x1.60bccp-25, -0x1.c96dbp-27, -0x1.1a5acp-27,
                         0x1.0f197p-30, 0x1.cd735p-31);
}

// (erfinv(y) / y - sqrt(pi) / 2) / w of x = w - 2, for w = -log(1 - y^2) < 4
template <class Way = Fused>
DEVICE inline double erfinvNear(double x) {
  return polynomial<Way>(x, 0x1.f6c5a21d6c2d8p-3, 0x1.181893b5066bfp-9, -0x1.0d0841ffd569ap-9, 0x1.79e97176e7a8ap-13,
                         0x1.2bc5193cdb0cap-16, -0x1.59252ce3e6979p-18, 0x1.2066801771b28p-23, 0x1.883ab22d54d59p-24,
                         -0x1.7e702ff9a2879p-27, -0x1.e5557e6fa028dp-31, 0x1.5868e9fe78f9ap-32, -0x1.53cc4p-37,
                         -0x1.97227p-38, 0x1.98f32p-41, 0x1.07f0ep-44, -0x1.71195p-46, 0x1.4677ep-51, 0x1.78873p-52,
                         -0x1.39349p-55);
}

// erfinv(y) / y - sqrt(w) of x = sqrt(w) - 3.5, for 4 < w < 25
template <class Way = Fused>
DEVICE inline double erfinvMiddle(double x) {
  return polynomial<Way>(x, -0x1.50ecdd46cee82p-3, 0x1.e2ec29befe382p-8, 0x1.ad81627d27f76p-9, -0x1.0e6cab0e34908p-9,
                         0x1.1ea49da071f6bp-10, -0x1.6470b559a096dp-11, 0x1.c3b245cc70ac4p-12, -0x1.d80be5092a04p-13,
                         0x1.48eeebb78a177p-14, -0x1.6fe478745bdb2p-18, -0x1.c1247bd1b6eb4p-17, 0x1.3bbd027da84d1p-17,
                         -0x1.80d8b49c79f6dp-19, -0x1.40d67ca96c46p-23, 0x1.3668d940cae76p-21, -0x1.21b01d3c56e94p-22,
                         0x1.6ffa297550da8p-25, 0x1.48fb93e2048fbp-26, -0x1.f797659a393cep-27, 0x1.2dba6p-28,
                         -0x1.536c7p-31, -0x1.b1b13p-33, 0x1.957bdp-32, -0x1.af928p-33, -0x1.edd2ep-39, 0x1.3be59p-35,
                         -0x1.f0726p-38, -0x1.22c2fp-39, 0x1.5c18bp-41);
}

// erfinv(y) / (y sqrt(w)) - 1 of x = log(w) - 4, for the other w
template <class Way = Fused>
DEVICE inline double erfinvFar(double x) {
  return polynomial<Way>(x, -0x1.1b2ed1b9109p-6, 0x1.a18b963b3ba74p-7, -0x1.0d62b53fdd8aep-8, 0x1.46fa96353475ep-11,
                         0x1.b90f83ad08cb3p-16, -0x1.4a000a19ef281p-15, 0x1.77bd79c07d835p-17, -0x1.fb2f23ed1ad5cp-20,
                         0x1.5e6c8f9b27ecep-23, 0x1.0c00a41824651p-26, -0x1.4721db9c13e1bp-27, 0x1.247d8ce822cafp-29,
                         -0x1.09b92217be8b4p-32, -0x1.133748f629ec9p-33, 0x1.e657ap-34, 0x1.a1808p-34, -0x1.df9d1p-33,
                         0x1.29e76p-34, 0x1.cb218p-33, -0x1.8251bp-32, 0x1.48031p-32, -0x1.6f05ap-33, 0x1.21768p-34,
                         -0x1.4692bp-36, 0x1.03887p-38, -0x1.15221p-41, 0x1.65df1p-45, -0x1.a72acp-50);
}

// (lgamma(2 + x) - (1 - gamma) x) / x^2, for |x| < 1 / 2
template <class Way = Fused>
DEVICE inline double lgammaTail(double x) {
  return polynomial<Way>(x, 0x1.4a34cc4a60fa7p-2, -0x1.13e001a55758bp-4, 0x1.51322ac7d7eabp-6, -0x1.e404fc21cd85dp-8,
                         0x1.7add6eae64e39p-9, -0x1.38ac5c014430ap-10, 0x1.0b36af32ca856p-11, -0x1.d3fd68cae93cdp-13,
                         0x1.a127dd72520cbp-14, -0x1.78d92cc650169p-15, 0x1.5806dp-16, -0x1.3d497p-17, 0x1.26412p-18,
                         -0x1.091c1p-19, 0x1.edea7p-21, -0x1.3788dp-21, 0x1.2b5cp-22);
}

// t (lgamma(t) - (t - 1 / 2) log(t) + t - log(2 pi) / 2) of x = 1 / t^2, for t > 8
template <class Way = Fused>
DEVICE inline double stirlingTail(double x) {
  return polynomial<Way>(x, 0x1.5555555555549p-4, -0x1.6c16c16b3acccp-9, 0x1.a019fa41f811p-11, -0x1.380dp-11,
                         0x1.b689dp-11, -0x1.ac1d1p-10);
}

// (atan(t) - t) / t^3 of x = t^2, for t < tan(pi / 8)
template <class Way = Fused>
DEVICE inline double atanTail(double x) {
  return polynomial<Way>(x, -0x1.555555555556p-2, 0x1.9999999997473p-3, -0x1.24924922dde77p-3, 0x1.c71c70e5aacadp-4,
                         -0x1.745cf806c4ee6p-4, 0x1.3b1105c1b0115p-4, -0x1.10eadp-4, 0x1.df021p-5, -0x1.9c979p-5,
                         0x1.37403p-5, -0x1.24247p-6);
}

// (2^x - 1) / x, for |x| < 1 / 2
template <class Way = Fused>
DEVICE inline double exp2Tail(double x) {
  return polynomial<Way>(x, 0x1.62e42fefa39efp-1, 0x1.ebfbdff82c5ccp-3, 0x1.c6b08d704a113p-5, 0x1.3b2ab6fb9c4cap-7,
                         0x1.5d87fe789facdp-10, 0x1.43091315847a8p-13, 0x1.ffcbfc753cbafp-17, 0x1.62bfcp-20,
                         0x1.b524ep-24, 0x1.e61d6p-28, 0x1.ea044p-32);
}

// The bits of 2 / pi, after one word for those before the point.
inline constexpr uint64_t kTwoOverPiBits[] = {
    0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
    0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41,
    0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7,
    0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
    0xF0CFBC209AF4361D};

}  // namespace cocl::math
