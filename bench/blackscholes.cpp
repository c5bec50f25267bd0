// European call and put prices: expf, logf, sqrtf and division.
// Tolerance: 2e-4 absolute (prices reach 100) against double precision and erfc.
#include "bench.h"

#if KERNELS
// The standard normal distribution function, Abramowitz and Stegun 26.2.17.
__device__ float
normal_cdf(float x)
{
    float t = 1.0f / (1.0f + 0.2316419f * fabsf(x));
    float series =
        t * (0.31938153f +
             t * (-0.356563782f + t * (1.781477937f + t * (-1.821255978f + t * 1.330274429f))));
    float tail = 0.39894228f * expf(-0.5f * x * x) * series;
    return x > 0.0f ? 1.0f - tail : tail;
}

__global__ void
blackscholes(GLOBAL const float *spot, GLOBAL const float *strike, GLOBAL const float *years,
             GLOBAL float *call, GLOBAL float *put, float rate, float sigma, int n)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        float s = spot[i], k = strike[i], t = years[i];
        float spread = sigma * sqrtf(t);
        float d1 = (logf(s / k) + (rate + 0.5f * sigma * sigma) * t) / spread;
        float n1 = normal_cdf(d1), n2 = normal_cdf(d1 - spread);
        float discounted = k * expf(-rate * t);
        call[i] = s * n1 - discounted * n2;
        put[i] = discounted * (1.0f - n2) - s * (1.0f - n1);
    }
}
#endif

#if HOST
int
main()
{
    const int n = problem_size(1000001, 2001), launches = 8;
    const float rate = 0.03f, sigma = 0.25f;
    auto spot = random_floats(n, 40, 100), strike = random_floats(n, 40, 100),
         years = random_floats(n, 0.25f, 5);
    Buffer<float> d_spot(spot), d_strike(strike), d_years(years), d_call(n), d_put(n);

    double ms = best_ms([&] {
        for (int i = 0; i < launches; i++)
            LAUNCH(blackscholes, ceil_div(n, 256), 256, d_spot.ptr, d_strike.ptr, d_years.ptr,
                   d_call.ptr, d_put.ptr, rate, sigma, n);
    });

    auto call = d_call.download(), put = d_put.download();
    auto cdf = [](double x) { return 0.5 * std::erfc(-x / std::sqrt(2.0)); };
    Check check(2e-4);
    for (int i = 0; i < n; i++) {
        double s = spot[i], k = strike[i], t = years[i], spread = sigma * std::sqrt(t);
        double d1 = (std::log(s / k) + (rate + 0.5 * sigma * sigma) * t) / spread;
        double discounted = k * std::exp(-rate * t);
        double want = s * cdf(d1) - discounted * cdf(d1 - spread);
        check(call[i], want);
        check(put[i], want + discounted - s);
    }
    return report("blackscholes", ms, check.ok());
}
#endif
