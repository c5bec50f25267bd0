/* intrinsics.h: the device functions that HIP lacks: accesses with a cache hint, address spaces,
 * and the control of a thread. */
#ifndef LS_CUDA_LANGUAGE_INTRINSICS_H
#define LS_CUDA_LANGUAGE_INTRINSICS_H

/* A CPU has no caches to choose among. An access that must get past them is volatile, in pieces as
 * wide as the type's alignment allows. */
namespace __lockstep
{

template <unsigned int Alignment> struct piece {
    using type = unsigned long long;
};
template <> struct piece<4> {
    using type = unsigned int;
};
template <> struct piece<2> {
    using type = unsigned short;
};
template <> struct piece<1> {
    using type = unsigned char;
};

template <class T> struct pieces_of {
    using type = typename piece<alignof(T)>::type;
    static constexpr unsigned int count = sizeof(T) / sizeof(type);
    type at[count];
};

template <class T> __LS_DEVICE T load_afresh(const T *address)
{
    using Piece = __attribute__((may_alias)) typename pieces_of<T>::type;
    pieces_of<T> value;
#pragma unroll
    for (unsigned int i = 0; i < value.count; i++)
        value.at[i] = reinterpret_cast<const volatile Piece *>(address)[i];
    return __builtin_bit_cast(T, value);
}

template <class T> struct exactly {
    using type = T;
};

} // namespace __lockstep

#define __LS_LDG(T)                                                                                \
    __LS_DEVICE T __ldg(const T *address) { return *address; }
#define __LS_VECTOR_LDG(name, T) __LS_LDG(name##2) __LS_LDG(name##4)
__LS_EACH_VECTOR(__LS_VECTOR_LDG)
#undef __LS_VECTOR_LDG
#undef __LS_LDG

#define __LS_LOAD(name, value)                                                                     \
    template <class T> __LS_DEVICE T name(const T *address) { return value; }
#define __LS_STORE(name)                                                                           \
    template <class T>                                                                             \
    __LS_DEVICE void name(T *address, typename __lockstep::exactly<T>::type value)                 \
    {                                                                                              \
        *address = value;                                                                          \
    }
__LS_LOAD(__ldca, *address)
__LS_LOAD(__ldcs, *address)
__LS_LOAD(__ldlu, *address)
__LS_LOAD(__ldcg, __lockstep::load_afresh(address))
__LS_LOAD(__ldcv, __lockstep::load_afresh(address))
__LS_STORE(__stwb)
__LS_STORE(__stcg)
__LS_STORE(__stcs)
__LS_STORE(__stwt)
#undef __LS_STORE
#undef __LS_LOAD

/* Both targets number these address spaces alike. */
#define __LS_SPACE(name, number)                                                                   \
    __LS_DEVICE size_t __cvta_generic_to_##name(const void *pointer)                               \
    {                                                                                              \
        return (size_t)(const __attribute__((address_space(number))) void *)pointer;               \
    }                                                                                              \
    __LS_DEVICE void *__cvta_##name##_to_generic(size_t address)                                   \
    {                                                                                              \
        return (void *)(__attribute__((address_space(number))) void *)address;                     \
    }
__LS_SPACE(global, 1)
__LS_SPACE(shared, 3)
__LS_SPACE(constant, 4)
__LS_SPACE(local, 5)
#undef __LS_SPACE

#ifdef __NVPTX__
__LS_DEVICE unsigned int __isShared(const void *pointer) { return __nvvm_isspacep_shared(pointer); }
__LS_DEVICE unsigned int __isLocal(const void *pointer) { return __nvvm_isspacep_local(pointer); }
__LS_DEVICE unsigned int __isGlobal(const void *pointer) { return __nvvm_isspacep_global(pointer); }
__LS_DEVICE unsigned int __isConstant(const void *pointer)
{
    return __nvvm_isspacep_const(pointer);
}
__LS_DEVICE void __nanosleep(unsigned int time) { __nvvm_nanosleep(time); }
#else
__LS_DEVICE unsigned int __isShared(const void *pointer)
{
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)pointer);
}
__LS_DEVICE unsigned int __isLocal(const void *pointer)
{
    return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)pointer);
}
__LS_DEVICE unsigned int __isGlobal(const void *pointer)
{
    return !__isShared(pointer) && !__isLocal(pointer);
}
/* A sleep may be as short as it likes. This one lets other warps run. */
__LS_DEVICE void __nanosleep(unsigned int) { __builtin_amdgcn_s_sleep(1); }
#endif

__LS_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
__LS_DEVICE void __brkpt() { __builtin_debugtrap(); }
__LS_DEVICE void __prof_trigger(int) {}

__LS_DEVICE int __uni_sync(unsigned int mask, int predicate)
{
    return !__any_sync(mask, predicate) | __all_sync(mask, predicate);
}

/* A conditional node's handle is the address of its word. */
__LS_DEVICE void cudaGraphSetConditional(unsigned long long handle, unsigned int value)
{
    *reinterpret_cast<volatile unsigned int *>(handle) = value;
}

#ifdef LS_WITH_MUSA
/* Inferred: the vendor's orders shared memory alone, so a whole barrier does no less. */
__LS_DEVICE void __syncthreads_lm() { __syncthreads(); }
__LS_DEVICE __attribute__((noreturn)) void __musa_exit() { __builtin_amdgcn_endpgm(); }

/* Inferred to take the arguments of the functions that they stand behind. */
#define __LS_SHUFFLE_BUILTIN(name, function)                                                       \
    __LS_DEVICE int __musa_##name##_i32(unsigned int mask, __LS_MAYBE_UNSET int value,             \
                                        int selector, int width = __lockstep::group_lanes)         \
    {                                                                                              \
        return function(mask, value, selector, width);                                             \
    }
__LS_SHUFFLE_BUILTIN(shfl_idx_sync, __shfl_sync)
__LS_SHUFFLE_BUILTIN(shfl_up_sync, __shfl_up_sync)
__LS_SHUFFLE_BUILTIN(shfl_down_sync, __shfl_down_sync)
__LS_SHUFFLE_BUILTIN(shfl_xor_sync, __shfl_xor_sync)
#undef __LS_SHUFFLE_BUILTIN
#endif

#endif
