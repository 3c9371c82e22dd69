#pragma OPENCL EXTENSION cl_khr_fp64 : enable

// These stand in for the built-in functions, for the arguments that occur here. The polynomials are cocl's.
#ifdef BROKEN_FMA
double expTail(double x) {
  return ((((((((0x1.af5f9166805e5p-26 * x + 0x1.28a2f979fd2cap-22) * x + 0x1.71ddf7de5c3ccp-19) * x +
      0x1.a019a64166d56p-16) * x + 0x1.a01a01b012868p-13) * x + 0x1.6c16c17f49d97p-10) * x + 0x1.111111110f63ep-7) * x +
      0x1.55555555520c5p-5) * x + 0x1.5555555555559p-3) * x + 0x1.0000000000005p-1;
}

double atanhTail(double x) {
  return (((((0x1.2f0e9f9a4661ep-3 * x + 0x1.39a0c13b0a576p-3) * x + 0x1.7466495bb3f12p-3) * x + 0x1.c71c51d110e79p-3) *
      x + 0x1.2492494240384p-2) * x + 0x1.999999997f704p-2) * x + 0x1.5555555555594p-1;
}

double erfcxTail(double x) {
  return (((((((((((((((((((((((0x1.d3651f4b3cc24p-31 * x + 0x1.0f3c5290e9907p-30) * x - 0x1.1cad2b7f91b03p-27) * x -
      0x1.c987c09722ed3p-27) * x + 0x1.625562a15040bp-25) * x + 0x1.b56a9aab99d2ap-24) * x - 0x1.2e4e53c8d4033p-23) * x
      - 0x1.4b0a9c563d9cdp-21) * x + 0x1.7e5183f9507c9p-22) * x + 0x1.d20e22adc2a6bp-19) * x - 0x1.8878606cb18aep-21) *
      x - 0x1.513b33853653ep-16) * x + 0x1.4c242b728645bp-18) * x + 0x1.065a3319e9699p-13) * x - 0x1.b9126ba147f6cp-14)
      * x - 0x1.98db50c87758ep-11) * x + 0x1.ef1bdd284f6ebp-10) * x + 0x1.4b884e41687fp-9) * x - 0x1.8574c40b9da17p-6) *
      x + 0x1.17ca2877f2a4ap-4) * x - 0x1.e88b803a499fdp-4) * x + 0x1.098366a5b4658p-3) * x - 0x1.85a15c58aa5e6p-5) * x
      - 0x1.15c084bb9e8f2p-3) * x + 0x1.03148b5f9261dp-2;
}

double ownExp(double x) {
  const double n = rint(x * M_LOG2E), r = x - n * M_LN2;
  return ((expTail(r) * r + 1) * r + 1) * as_double((long)max((int)n + 1023, 0) << 52);
}

double ownLog(double x) {
  const long n = (as_long(x) - as_long(M_SQRT1_2)) >> 52;
  const double fraction = as_double(as_long(x) - (n << 52)), s = (fraction - 1) / (fraction + 1);
  return (int)n * M_LN2 + s * (2 + s * s * atanhTail(s * s));
}

double ownErfc(double x) {
  const double t = fabs(x), reciprocal = 1 / ((t + 3) * (2 * t + 1));
  const double q = (t - 3) * (2 * t + 1) * reciprocal;
  const double tail = (1 + erfcxTail(q)) * (t + 3) * reciprocal * ownExp(-t * t);
  return 1 - copysign(1 - tail, x);  // over Vulkan, a choice between 2 - tail and tail does not build
}

#define exp ownExp
#define log ownLog
#define erfc ownErfc
#endif

kernel void optionPrices(global const double* spots, global const double* terms, global double* prices, int scenarios,
                         int n) {
  const int i = get_global_id(0);
  if (i >= n) return;
  const double spot = 50 + 100 * spots[i], years = 0.25 + terms[i], strike = 100, rate = 0.02;
  double sum = 0;
  for (int s = 0; s < scenarios; ++s) {
    const double volatility = 0.1 + 0.02 * s, spread = volatility * sqrt(years);
    const double d1 = (log(spot / strike) + (rate + 0.5 * volatility * volatility) * years) / spread, d2 = d1 - spread;
    sum += 0.5 * (spot * erfc(-d1 * M_SQRT1_2) - strike * exp(-rate * years) * erfc(-d2 * M_SQRT1_2));
  }
  prices[i] = sum / scenarios;
}
