/* images.hip: the image functions that code built with AMD's own headers calls. */
#include "tests/language/support.h"

using floats = float __attribute__((ext_vector_type(4)));
using two_floats = float __attribute__((ext_vector_type(2)));
using two_ints = int __attribute__((ext_vector_type(2)));
using image = __attribute__((address_space(4))) u32 *;

extern "C" {
__device__ floats __ockl_image_sample_2D(image, image sampler, two_floats);
__device__ floats __ockl_image_gather4g_2D(image, image sampler, two_floats);
__device__ floats __ockl_image_load_2D(image, two_ints);
__device__ void __ockl_image_store_2D(image, two_ints, floats);
__device__ int __ockl_image_channel_data_type_2D(image);
__device__ int __ockl_image_channel_order_2D(image);
}

#define IMAGE(object) (image) reinterpret_cast<uintptr_t>(object)

Test(images, what_is_stored_is_loaded_sampled_and_gathered)
{
    hipResourceDesc resource = {};
    const hipChannelFormatDesc format = hipCreateChannelDesc<ushort2>();
    cr_assert_eq(hipMallocArray(&resource.res.array.array, &format, 8, 4, hipArraySurfaceLoadStore),
                 hipSuccess);
    const hipTextureDesc sampler = {};
    hipSurfaceObject_t surface;
    hipTextureObject_t texture;
    cr_assert_eq(hipCreateSurfaceObject(&surface, &resource), hipSuccess);
    cr_assert_eq(hipCreateTextureObject(&texture, &resource, &sampler, nullptr), hipSuccess);

    EXPECT_EACH(1, __ockl_image_channel_data_type_2D(IMAGE(surface)), 12);
    EXPECT_EACH(1, __ockl_image_channel_order_2D(IMAGE(surface)), 3);
    /* A fifth row would be outside. */
    on_device<int>(40, [=] __device__(int i) {
        __ockl_image_store_2D(IMAGE(surface), two_ints{i % 8, i / 8},
                              floats{__int_as_float(i), __int_as_float(1000 + i), 1, 1});
        return 0;
    });
    EXPECT_EACH(32, surf2Dread<ushort2>(surface, 4 * (i % 8), i / 8).y, 1000 + i);
    EXPECT_EACH(40, __float_as_int(__ockl_image_load_2D(IMAGE(surface), two_ints{i % 8, i / 8}).x),
                i < 32 ? i : 0);
    EXPECT_EACH(8,
                __float_as_int(
                    __ockl_image_sample_2D(IMAGE(texture), nullptr, two_floats{i + 0.5f, 2.5f}).y),
                1016 + i);
    EXPECT_EACH(
        4, __float_as_int(__ockl_image_gather4g_2D(IMAGE(texture), nullptr, two_floats{1, 1})[i]),
        (i == 0   ? 1008
         : i == 1 ? 1009
         : i == 2 ? 1001
                  : 1000));
}
