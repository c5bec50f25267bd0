/* fp8.h: the conversions of hip_fp8.h, and the templates behind its types. */
#ifndef HIP_DETAIL_FP8_H
#define HIP_DETAIL_FP8_H

namespace __lockstep
{

__LS_HOST_DEVICE __ls_format fp8_format(__hip_fp8_interpretation_t kind)
{
    const bool e4m3 = kind == __HIP_E4M3 || kind == __HIP_E4M3_FNUZ;
    return {e4m3 ? 4 : 5, e4m3 ? 3 : 2,
            kind == __HIP_E4M3   ? __LS_FINITE
            : kind == __HIP_E5M2 ? __LS_IEEE
                                 : __LS_FNUZ};
}

/* Element `index` of some packed numbers. */
__LS_HOST_DEVICE float fp8_at(unsigned int packed, int index, __hip_fp8_interpretation_t kind)
{
    return __ls_decode(packed >> 8 * index & 0xff, fp8_format(kind));
}

} // namespace __lockstep

#define __LS_TO_FP8(name, pair_name, From, Pair, widen)                                            \
    __LS_HOST_DEVICE __hip_fp8_storage_t __hip_cvt_##name##_to_fp8(                                \
        From x, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind)                    \
    {                                                                                              \
        return (__hip_fp8_storage_t)__ls_encode(widen(x), __lockstep::fp8_format(kind),            \
                                                __LS_NEAREST, saturation == __HIP_SATFINITE);      \
    }                                                                                              \
    __LS_HOST_DEVICE __hip_fp8x2_storage_t __hip_cvt_##pair_name##_to_fp8x2(                       \
        Pair pair, __hip_saturation_t saturation, __hip_fp8_interpretation_t kind)                 \
    {                                                                                              \
        return (__hip_fp8x2_storage_t)(__hip_cvt_##name##_to_fp8(From{pair.x}, saturation, kind) | \
                                       __hip_cvt_##name##_to_fp8(From{pair.y}, saturation, kind)   \
                                           << 8);                                                  \
    }

__LS_TO_FP8(float, float2, float, float2, )
__LS_TO_FP8(double, double2, double, double2, )
__LS_TO_FP8(halfraw, halfraw2, __half_raw, __half2_raw, __half2float)
__LS_TO_FP8(bfloat16raw, bfloat16raw2, __hip_bfloat16_raw, __hip_bfloat162_raw, __bfloat162float)

#undef __LS_TO_FP8

__LS_HOST_DEVICE __half_raw __hip_cvt_fp8_to_halfraw(__hip_fp8_storage_t x,
                                                     __hip_fp8_interpretation_t kind)
{
    return __float2half(__lockstep::fp8_at(x, 0, kind));
}

__LS_HOST_DEVICE __half2_raw __hip_cvt_fp8x2_to_halfraw2(__hip_fp8x2_storage_t x,
                                                         __hip_fp8_interpretation_t kind)
{
    return __floats2half2_rn(__lockstep::fp8_at(x, 0, kind), __lockstep::fp8_at(x, 1, kind));
}

namespace __lockstep
{

template <__hip_fp8_interpretation_t Kind, class Storage> struct fp8_storage {
    Storage __x;

    static constexpr __hip_saturation_t __default_saturation = __HIP_SATFINITE;
    static constexpr __hip_fp8_interpretation_t __default_interpret = Kind;

protected:
    __LS_HOST_DEVICE float at(int index) const { return fp8_at(__x, index, Kind); }

    __LS_HOST_DEVICE void store(double x, double y = 0, double z = 0, double w = 0)
    {
        __x = Storage(encode(x) | encode(y) << 8 | encode(z) << 16 | encode(w) << 24);
    }

private:
    static __LS_HOST_DEVICE unsigned int encode(double x)
    {
        return __hip_cvt_double_to_fp8(x, __HIP_SATFINITE, Kind);
    }
};

template <__hip_fp8_interpretation_t Kind> struct fp8 : fp8_storage<Kind, __hip_fp8_storage_t> {
    fp8() = default;
    template <class T, when<kind_of<T>::arithmetic> = 0> __LS_HOST_DEVICE fp8(T x)
    {
        this->store((double)x);
    }
    __LS_HOST_DEVICE fp8(__half x) { this->store(__half2float(x)); }
    __LS_HOST_DEVICE fp8(__hip_bfloat16 x) { this->store(__bfloat162float(x)); }

    template <class T, when<kind_of<T>::arithmetic> = 0> __LS_HOST_DEVICE operator T() const
    {
        return saturate_cast<T>(this->at(0));
    }
    __LS_HOST_DEVICE operator __half() const { return __float2half(this->at(0)); }
    __LS_HOST_DEVICE operator __hip_bfloat16() const { return __float2bfloat16(this->at(0)); }
};

template <__hip_fp8_interpretation_t Kind> struct fp8x2 : fp8_storage<Kind, __hip_fp8x2_storage_t> {
    fp8x2() = default;
    __LS_HOST_DEVICE fp8x2(double2 v) { this->store(v.x, v.y); }
    __LS_HOST_DEVICE fp8x2(float2 v) { this->store(v.x, v.y); }
    __LS_HOST_DEVICE fp8x2(__half2 v) : fp8x2(__half22float2(v)) {}
    __LS_HOST_DEVICE fp8x2(__hip_bfloat162 v) : fp8x2(__bfloat1622float2(v)) {}

    __LS_HOST_DEVICE operator float2() const { return make_float2(this->at(0), this->at(1)); }
    __LS_HOST_DEVICE operator __half2() const
    {
        return __floats2half2_rn(this->at(0), this->at(1));
    }
};

template <__hip_fp8_interpretation_t Kind> struct fp8x4 : fp8_storage<Kind, __hip_fp8x4_storage_t> {
    fp8x4() = default;
    __LS_HOST_DEVICE fp8x4(double4 v) { this->store(v.x, v.y, v.z, v.w); }
    __LS_HOST_DEVICE fp8x4(float4 v) { this->store(v.x, v.y, v.z, v.w); }
    __LS_HOST_DEVICE fp8x4(__half2 low, __half2 high) { store_pairs(low, high); }
    __LS_HOST_DEVICE fp8x4(__hip_bfloat162 low, __hip_bfloat162 high) { store_pairs(low, high); }

    __LS_HOST_DEVICE operator float4() const
    {
        return make_float4(this->at(0), this->at(1), this->at(2), this->at(3));
    }

private:
    template <class Pair> __LS_HOST_DEVICE void store_pairs(Pair low, Pair high)
    {
        this->store(__low2float(low), __high2float(low), __low2float(high), __high2float(high));
    }
};

} // namespace __lockstep

#endif
