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
  // Sums whose parts, but for the last, are short enough to multiply exactly.
  static constexpr Pair<float> kShortLn2 = {0x1.62ep-1F, 0x1.0bfbe8p-15F};
  static constexpr Pair<float> kShortLog2E = {0x1.716p+0F, -0x1.7135a8p-13F};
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

// (atan(t) - t) / t^3 of x = t^2, for t < tan(pi / 8)
template <class Way = Fused>
DEVICE inline float atanTail(float x) {
  return polynomial<Way>(x, -0x1.555548p-2F, 0x1.99912p-3F, -0x1.23ad64p-3F, 0x1.b182bap-4F, -0x1.eff68p-5F);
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
  // Sums whose parts, but for the last, are short enough to multiply exactly.
  static constexpr Pair<double> kShortLn2 = {0x1.62e43p-1, -0x1.05c610ca86c39p-29};
  static constexpr Pair<double> kShortLog2E = {0x1.7154768p+0, -0x1.6a3e80f444178p-27};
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
  return polynomial<Way>(x, 0x1.0000000000005p-1, 0x1.5555555555559p-3, 0x1.55555555520c5p-5, 0x1.111111110f63ep-7,
                         0x1.6c16c17f49d97p-10, 0x1.a01a01b012868p-13, 0x1.a019a64166d56p-16, 0x1.71ddf7de5c3ccp-19,
                         0x1.28a2f979fd2cap-22, 0x1.af5f9166805e5p-26);
}

// 2 (atanh(s) - s) / s^3 of x = s^2, for s < 3 - sqrt(8)
template <class Way = Fused>
DEVICE inline double atanhTail(double x) {
  return polynomial<Way>(x, 0x1.5555555555594p-1, 0x1.999999997f704p-2, 0x1.2492494240384p-2, 0x1.c71c51d110e79p-3,
                         0x1.7466495bb3f12p-3, 0x1.39a0c13b0a576p-3, 0x1.2f0e9f9a4661ep-3);
}

// 2 (atanh(s) - s - s^3 / 3) / s^5, likewise
template <class Way = Fused>
DEVICE inline double atanhFarTail(double x) {
  return polynomial<Way>(x, 0x1.9999999999995p-2, 0x1.249249249315p-2, 0x1.c71c71c5643f4p-3, 0x1.745d183df299ap-3,
                         0x1.3b135ffcec51ep-3, 0x1.1121132e69badp-3, 0x1.de2606d2d7fa5p-4, 0x1.eb77276c70aefp-4);
}

// (sin(r) - r) / r^3 of x = r^2, for r < pi / 4
template <class Way = Fused>
DEVICE inline double sinTail(double x) {
  return polynomial<Way>(x, -0x1.5555555555547p-3, 0x1.111111110f59ap-7, -0x1.a01a019bb47dp-13, 0x1.71de3525c38f1p-19,
                         -0x1.ae5e25121cc97p-26, 0x1.5d7fd48b3625ap-33);
}

// (cos(r) - 1 + r^2 / 2) / r^4, likewise
template <class Way = Fused>
DEVICE inline double cosTail(double x) {
  return polynomial<Way>(x, 0x1.555555555554ap-5, -0x1.6c16c16c14df3p-10, 0x1.a01a019c593ffp-16, -0x1.27e4f7c9bae0bp-22,
                         0x1.1ee9bff82d07p-29, -0x1.8f97add31f3b2p-37);
}

// (atan(t) - t) / t^3 of x = t^2, for t < tan(pi / 8)
template <class Way = Fused>
DEVICE inline double atanTail(double x) {
  return polynomial<Way>(x, -0x1.555555555553ap-2, 0x1.9999999995292p-3, -0x1.249249228bb04p-3, 0x1.c71c70d9a44fp-4,
                         -0x1.745cf78577e0ep-4, 0x1.3b1101f9d6166p-4, -0x1.10eab71fb08bep-4, 0x1.df00ed1db3894p-5,
                         -0x1.9c92df00b2492p-5, 0x1.37351b7311ca2p-5, -0x1.240dbbdec7fa6p-6);
}

// erf(t) / t - 1 of x = t^2, for t < 1
template <class Way = Fused>
DEVICE inline double erfTail(double x) {
  return polynomial<Way>(x, 0x1.06eba8214db68p-3, -0x1.812746b0379b4p-2, 0x1.ce2f21a040a5ep-4, -0x1.b82ce311f49a9p-6,
                         0x1.565bccf8bd912p-8, -0x1.c02db035571f1p-11, 0x1.f9a2ba5a675fap-14, -0x1.f4ca4de40ff53p-17,
                         0x1.b97ffcd589cc3p-20, -0x1.5c08c58c8dedp-23, 0x1.d7298f0290a9p-27, -0x1.abe1004c263f1p-31);
}

// (1 + 2 t) erfcx(t) - 1 of x = (t - 3) / (t + 3), for t > 0
template <class Way = Fused>
DEVICE inline double erfcxTail(double x) {
  return polynomial<Way>(x, 0x1.03148b5f9261dp-2, -0x1.15c084bb9e8f2p-3, -0x1.85a15c58aa5e6p-5, 0x1.098366a5b4658p-3,
                         -0x1.e88b803a499fdp-4, 0x1.17ca2877f2a4ap-4, -0x1.8574c40b9da17p-6, 0x1.4b884e41687fp-9,
                         0x1.ef1bdd284f6ebp-10, -0x1.98db50c87758ep-11, -0x1.b9126ba147f6cp-14, 0x1.065a3319e9699p-13,
                         0x1.4c242b728645bp-18, -0x1.513b33853653ep-16, -0x1.8878606cb18aep-21, 0x1.d20e22adc2a6bp-19,
                         0x1.7e5183f9507c9p-22, -0x1.4b0a9c563d9cdp-21, -0x1.2e4e53c8d4033p-23, 0x1.b56a9aab99d2ap-24,
                         0x1.625562a15040bp-25, -0x1.c987c09722ed3p-27, -0x1.1cad2b7f91b03p-27, 0x1.0f3c5290e9907p-30,
                         0x1.d3651f4b3cc24p-31);
}

// (erfinv(y) / y - sqrt(pi) / 2) / w of x = w - 2, for w = -log(1 - y^2) < 4
template <class Way = Fused>
DEVICE inline double erfinvNear(double x) {
  return polynomial<Way>(x, 0x1.f6c5a21d6c2d8p-3, 0x1.181893b5066b2p-9, -0x1.0d0841ffd5686p-9, 0x1.79e97176e7f84p-13,
                         0x1.2bc5193cd4d1cp-16, -0x1.59252ce3efc2bp-18, 0x1.2066801f353fep-23, 0x1.883ab229eae88p-24,
                         -0x1.7e70307df48fep-27, -0x1.e5557b1868bc9p-31, 0x1.5868f30dbd5fap-32, -0x1.53ccca39fb86dp-37,
                         -0x1.97231dd16fe55p-38, 0x1.98f5df9ad2515p-41, 0x1.07f7c3a1b3c12p-44, -0x1.712778bc1c283p-46,
                         0x1.463d18d1c3114p-51, 0x1.78c31ad83d3fbp-52, -0x1.39343c4cae9c7p-55);
}

// erfinv(y) / y - sqrt(w) of x = sqrt(w) - 3.5, for 4 < w < 25
template <class Way = Fused>
DEVICE inline double erfinvMiddle(double x) {
  return polynomial<Way>(x, -0x1.50ecdd46cee82p-3, 0x1.e2ec29befe345p-8, 0x1.ad81627d27f6dp-9, -0x1.0e6cab0e33c1fp-9,
                         0x1.1ea49da0731c5p-10, -0x1.6470b559ba506p-11, 0x1.c3b245cc2e3ep-12, -0x1.d80be507b2193p-13,
                         0x1.48eeebbdb2684p-14, -0x1.6fe478d2fb1b7p-18, -0x1.c1247c744ef9p-17, 0x1.3bbd02b7a5c4fp-17,
                         -0x1.80d8af4a0195fp-19, -0x1.40d6883a059dfp-23, 0x1.3668baf84e053p-21, -0x1.21b01a0806a78p-22,
                         0x1.6ffc0dcb6b1fep-25, 0x1.48fb7e6f69068p-26, -0x1.f79cc7ece5935p-27, 0x1.2dba7d3538317p-28,
                         -0x1.534103aaba5a2p-31, -0x1.b1b22f6193ac5p-33, 0x1.955d811789fp-32, -0x1.af924e102b9a2p-33,
                         -0x1.ea57aef12441p-39, 0x1.3be577d31bb2cp-35, -0x1.f0aef84b6a1aep-38, -0x1.22c2d8e522f22p-39,
                         0x1.5c363f5587a51p-41);
}

// erfinv(y) / (y sqrt(w)) - 1 of x = log(w) - 4, for the other w
template <class Way = Fused>
DEVICE inline double erfinvFar(double x) {
  return polynomial<Way>(x, -0x1.1b2ed1b9108fdp-6, 0x1.a18b963b3ba79p-7, -0x1.0d62b53fddc85p-8, 0x1.46fa963534d36p-11,
                         0x1.b90f83b07a70ap-16, -0x1.4a000a1b26f8ep-15, 0x1.77bd799acf6dap-17, -0x1.fb2f228cbdedep-20,
                         0x1.5e6ca62182906p-23, 0x1.0bff5ea617edbp-26, -0x1.4722e1fa5daabp-27, 0x1.248f47ed5528dp-29,
                         -0x1.09ea4012f03b8p-32, -0x1.140ea6ef5d582p-33, 0x1.e7f28dacebf26p-34, 0x1.a1aed0feeec73p-34,
                         -0x1.e017be4690b9dp-33, 0x1.2a4c83931d566p-34, 0x1.cb3a5ad581589p-33, -0x1.826055769a7d2p-32,
                         0x1.48058d5ff0225p-32, -0x1.6efe3d21cd329p-33, 0x1.2169b882d6ff4p-34, -0x1.467d71bd94cb1p-36,
                         0x1.0372c2dbb17f8p-38, -0x1.15065174a652cp-41, 0x1.65b5d5f1ecd84p-45, -0x1.a6f4275debda1p-50);
}

// (lgamma(2 + x) - (1 - gamma) x) / x^2, for |x| < 1 / 2
template <class Way = Fused>
DEVICE inline double lgammaTail(double x) {
  return polynomial<Way>(x, 0x1.4a34cc4a60fa7p-2, -0x1.13e001a557589p-4, 0x1.51322ac7d7c8p-6, -0x1.e404fc21cdeccp-8,
                         0x1.7add6eaea4ecfp-9, -0x1.38ac5c012c3dcp-10, 0x1.0b36af1b9a928p-11, -0x1.d3fd68cdf74fap-13,
                         0x1.a127e63a167ddp-14, -0x1.78d92d08e9587p-15, 0x1.5805dc3dd984fp-16, -0x1.3d4964e86bfdap-17,
                         0x1.2650625c4fa25p-18, -0x1.091c8f40c233bp-19, 0x1.ece3c11527a9bp-21, -0x1.3786fcca83472p-21,
                         0x1.2d320fa41a656p-22);
}

// t (lgamma(t) - (t - 1 / 2) log(t) + t - log(2 pi) / 2) of x = 1 / t^2, for t > 8
template <class Way = Fused>
DEVICE inline double stirlingTail(double x) {
  return polynomial<Way>(x, 0x1.5555555555544p-4, -0x1.6c16c16b25907p-9, 0x1.a019fa0fae01ep-11, -0x1.380cf3da887b3p-11,
                         0x1.b6883e8f6574bp-11, -0x1.ac0c4c929c19cp-10);
}

// The bits of 2 / pi, after one word for those before the point.
inline constexpr uint64_t kTwoOverPiBits[] = {
    0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561,
    0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41,
    0x3991D639835339F4, 0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7,
    0x4F463F669E5FEA2D, 0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB,
    0xF0CFBC209AF4361D};

}  // namespace cocl::math
