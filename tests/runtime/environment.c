/* environment.c: the variables that choose the devices and their memory. */
#include <hip/hip_runtime_api.h>

#include <criterion/criterion.h>
#include <criterion/redirect.h>

#include <stdlib.h>

TestSuite(environment, .init = cr_redirect_stderr);

static hipDeviceProp_t
properties_of(int device)
{
    hipDeviceProp_t properties;
    cr_assert_eq(hipGetDeviceProperties(&properties, device), hipSuccess);
    return properties;
}

static void
expect_architecture(int device, const char *name)
{
    hipDeviceProp_t properties = properties_of(device);
    cr_expect_str_eq(properties.gcnArchName, name);
}

static void
expect_devices(int expected)
{
    int count = -1;
    cr_expect_eq(hipGetDeviceCount(&count), expected ? hipSuccess : hipErrorNoDevice);
    cr_expect_eq(count, expected);
}

Test(environment, gives_one_device_of_32_lanes_by_default)
{
    unsetenv("LOCKSTEP_DEVICES");
    expect_devices(1);
    expect_architecture(0, "gfx1100");
    cr_expect_eq(properties_of(0).warpSize, 32);
}

Test(environment, lists_devices_of_different_kinds)
{
    setenv("LOCKSTEP_DEVICES", "gfx942,gfx1100", 1);
    expect_devices(2);
    cr_expect_eq(properties_of(0).warpSize, 64);
    cr_expect_eq(properties_of(1).warpSize, 32);
}

Test(environment, names_an_unknown_device_and_the_choices)
{
    setenv("LOCKSTEP_DEVICES", "gfx90a,voodoo", 1);
    expect_devices(0);
    cr_expect_eq(hipMalloc(&(void *){0}, 4), hipErrorNoDevice);
    char text[256] = "";
    cr_assert_not_null(fgets(text, sizeof text, cr_get_redirected_stderr()));
    cr_expect_not_null(strstr(text, "LOCKSTEP_DEVICES: there is no device \"voodoo\""));
    cr_expect_not_null(strstr(text, "gfx942"));
}

Test(environment, hides_and_reorders_devices_up_to_the_first_bad_entry)
{
    setenv("LOCKSTEP_DEVICES", "gfx1100,gfx90a,gfx942", 1);
    setenv("HIP_VISIBLE_DEVICES", "2,0,7,1", 1);
    expect_devices(2);
    expect_architecture(0, "gfx942");
    expect_architecture(1, "gfx1100");
}

Test(environment, can_hide_all_devices)
{
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    expect_devices(0);
}

Test(environment, sets_the_size_of_memory)
{
    setenv("LOCKSTEP_MEMORY", "8M", 1);
    void *all = NULL, *more = NULL;
    cr_expect_eq(properties_of(0).totalGlobalMem, 8 << 20);
    cr_expect_eq(hipMalloc(&all, 8 << 20), hipSuccess);
    cr_expect_eq(hipMalloc(&more, 1), hipErrorOutOfMemory);
    cr_expect_eq(hipFree(all), hipSuccess);
    cr_expect_eq(hipMalloc(&more, 1), hipSuccess);
}

Test(environment, explains_a_bad_size)
{
    setenv("LOCKSTEP_MEMORY", "8 parsecs", 1);
    expect_devices(0);
    char text[256] = "";
    cr_assert_not_null(fgets(text, sizeof text, cr_get_redirected_stderr()));
    cr_expect_not_null(strstr(text, "LOCKSTEP_MEMORY is \"8 parsecs\""));
}
