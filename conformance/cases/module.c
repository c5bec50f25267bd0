/* module.c: code objects and their variables, whether a program loads them or carries them. */
#include "conformance/support.h"

static int *
variable_in(hipModule_t module, const char *name)
{
    void *address = NULL;
    size_t size = 0;
    OK(hipModuleGetGlobal, &address, &size, module, name);
    EXPECT_EQ(size, sizeof(int));
    return address;
}

static void
update_variables(hipModule_t module)
{
    hipFunction_t function = NULL;
    OK(hipModuleGetFunction, &function, module, "update_variables");
    OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, NULL, NULL);
}

CASE(module, each_load_has_variables_of_its_own, FROM_MANUAL)
{
    hipModule_t first = NULL, second = NULL;
    OK(hipModuleLoadData, &first, kernels_image());
    OK(hipModuleLoadDataEx, &second, kernels_image(), 0, NULL, NULL);
    update_variables(second);
    EXPECT_EQ(read_int(variable_in(first, "counter")), 7);
    EXPECT_EQ(read_int(variable_in(second, "counter")), 10);
}

CASE(module, a_managed_variable_is_shared_with_the_host, FROM_VENDOR_CODE)
{
    int *total = variable_in(kernels_module(), "total");
    EXPECT_EQ(*total, 5);
    *total = 20;
    update_variables(kernels_module());
    OK(hipDeviceSynchronize);
    EXPECT_EQ(*total, 21);
}

CASE(module, refuses_bad_names, FROM_VENDOR_CODE)
{
    hipModule_t module = NULL;
    hipFunction_t function = NULL;
    void *address = NULL;
    GIVES(hipErrorFileNotFound, hipModuleLoad, &module, "/no/such/file");
    INVALID(hipModuleLoad, &module, NULL);
    INVALID(hipModuleLoadData, &module, NULL);
    GIVES(hipErrorInvalidImage, hipModuleLoadDataEx, &module, "This is no code object.", 0, NULL,
          NULL);
    GIVES(hipErrorNotFound, hipModuleGetFunction, &function, kernels_module(), "counter");
    INVALID(hipModuleGetFunction, &function, kernels_module(), "");
    GIVES(hipErrorNotFound, hipModuleGetGlobal, &address, NULL, kernels_module(), "divide");
    GIVES(hipErrorInvalidHandle, hipModuleUnload, NULL);
}

CASE(module, when_unloaded_ends_its_functions_but_not_their_launches, OUR_CHOICE)
{
    hipFunction_t function = module_kernel("append_digit");
    int *number = device_ints(1);
    sem_t gate;
    close_gate(&gate, NULL);
    append_digit(number, 4, NULL);
    OK(hipModuleUnload, kernels_module());
    GIVES(hipErrorNotFound, hipModuleUnload, kernels_module());
    GIVES(hipErrorInvalidHandle, hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL,
          ARGUMENTS(&number, &(int){1}), NULL);
    open_gate(&gate);
    EXPECT_EQ(read_int(number), 4);
}

static const dim3 one = {1, 1, 1};

CASE(symbol, is_copied_to_and_from, FROM_MANUAL)
{
    const void *counter = host_variable("counter", 4), *weights = host_variable("weights", 16);
    const void *kernel = host_kernel("update_variables");
    int *values = pinned_ints(2);
    values[0] = 100;
    OK(hipMemcpyToSymbol, weights, &(int){30}, 4, 8, hipMemcpyHostToDevice);
    OK(hipMemcpyToSymbolAsync, counter, values, 4, 0, hipMemcpyHostToDevice, NULL);
    OK(hipLaunchKernel, kernel, one, one, NULL, 0, NULL);
    OK(hipMemcpyFromSymbolAsync, values, counter, 4, 0, hipMemcpyDeviceToHost, NULL);
    OK(hipMemcpyFromSymbol, values + 1, weights, 4, 12, hipMemcpyDeviceToHost);
    EXPECT_EQ(values[0], 130);
    EXPECT_EQ(values[1], 4);

    INVALID(hipMemcpyToSymbol, weights, values, 8, 12, hipMemcpyHostToDevice);
    INVALID(hipMemcpyFromSymbol, values, weights, 4, SIZE_MAX, hipMemcpyDeviceToHost);
    GIVES(hipErrorInvalidSymbol, hipMemcpyToSymbolAsync, values, values, 4, 0,
          hipMemcpyHostToDevice, NULL);
    GIVES(hipErrorInvalidMemcpyDirection, hipMemcpyFromSymbolAsync, values, counter, 4, 0,
          hipMemcpyHostToDevice, NULL);
}

CASE(symbol, has_an_address_on_each_device, FROM_MANUAL)
{
    const void *counter = host_variable("counter", 4), *kernel = host_kernel("update_variables");
    need_two_devices();
    void *addresses[2] = {0};
    size_t size = 0;
    OK(hipGetSymbolSize, &size, counter);
    EXPECT_EQ(size, 4);
    OK(hipGetSymbolAddress, &addresses[0], counter);
    OK(hipSetDevice, 1);
    OK(hipGetSymbolAddress, &addresses[1], counter);
    OK(hipLaunchKernel, kernel, one, one, NULL, 0, NULL);
    EXPECT_EQ(read_int(addresses[1]), 10);
    EXPECT_EQ(read_int(addresses[0]), 7);
    GIVES(hipErrorInvalidSymbol, hipGetSymbolAddress, &addresses[0], &size);
    GIVES(hipErrorInvalidSymbol, hipGetSymbolSize, &size, kernel);
}

CASE(symbol, that_is_managed_is_one_for_all_devices, FROM_MANUAL)
{
    static void *total;
    static int initial = 5;
    const void *kernel = host_kernel("update_variables");
    API(__hipRegisterManagedVar)(kernels_binary(), &total, &initial, "total", sizeof initial, 4);
    need_two_devices();
    for (int device = 0; device < 2; device++) {
        OK(hipSetDevice, device);
        OK(hipLaunchKernel, kernel, one, one, NULL, 0, NULL);
        OK(hipDeviceSynchronize);
    }
    EXPECT_EQ(*(int *)total, 7);
}

CASE(symbol, of_a_kernel_gives_its_function_until_it_is_unregistered, FROM_VENDOR_CODE)
{
    const void *kernel = host_kernel("append_digit");
    int *number = pinned_ints(1);
    hipFunction_t function = NULL;
    OK(hipGetFuncBySymbol, &function, kernel);
    EXPECT(strcmp(API(hipKernelNameRef)(function), "append_digit") == 0);
    EXPECT(strcmp(API(hipKernelNameRefByPtr)(kernel, NULL), "append_digit") == 0);
    OK(hipModuleLaunchKernel, function, 1, 1, 1, 1, 1, 1, 0, NULL, ARGUMENTS(&number, &(int){8}),
       NULL);

    API(__hipUnregisterFatBinary)(kernels_binary());
    EXPECT_EQ(*number, 8);
    GIVES(hipErrorInvalidDeviceFunction, hipGetFuncBySymbol, &function, kernel);
}
