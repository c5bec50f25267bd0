/* tools.c: the calls for profilers and debuggers, core dumps, and the log of failures. */
#include "conformance/driver/support.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* MUSA's alone, so CUDA's header lacks them. */
CUresult muDebugInit(void);
CUresult muDebugSendRunningKernelInfo(void);
CUresult muDebugSendTrapInfo(void);

CASE(profiler, is_started_and_stopped_in_any_order, FROM_HARDWARE)
{
    begin();
    CUdeviceptr number = zeroed_ints(1);
    OK(cuProfilerStop);
    OK(cuProfilerStart);
    OK(cuProfilerStart);
    append_digit(number, 1, NULL);
    OK(cuProfilerStop);
    EXPECT_EQ(read_int(number), 1);
}

CASE(debugger, makes_launches_block_and_gets_the_fault, OUR_CHOICE | ONLY_MUSA)
{
    GIVES(CUDA_ERROR_NOT_INITIALIZED, muDebugSendRunningKernelInfo);
    OK(muDebugInit);
    EXPECT(*(const bool *)ls_case_function("muDebugFlag"));
    begin();
    OK(muDebugSendRunningKernelInfo);
    OK(muDebugSendTrapInfo);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, cuLaunchKernel, fresh_kernel("stop"), 1, 1, 1, 1, 1, 1, 0, NULL,
          NULL, NULL);
    GIVES(CUDA_ERROR_LAUNCH_FAILED, muDebugSendTrapInfo);
}

CASE(debugger, cannot_start_without_a_device, OUR_CHOICE | ONLY_MUSA)
{
    setenv("MUSA_VISIBLE_DEVICES", "", 1);
    GIVES(CUDA_ERROR_NO_DEVICE, muDebugInit);
}

/* Core dumps. */

static const struct {
    const char *name;
    CUcoredumpSettings id;
    size_t size;
} settings[] = {
    {"on_exception", CU_COREDUMP_ENABLE_ON_EXCEPTION, 1},
    {"trigger_host", CU_COREDUMP_TRIGGER_HOST, 1},
    {"lightweight", CU_COREDUMP_LIGHTWEIGHT, 1},
    {"file", CU_COREDUMP_FILE, 1024},
    {"flags", CU_COREDUMP_GENERATION_FLAGS, 4},
};

TABLE(coredump, a_setting_has_a_size, FROM_HARDWARE, settings)
{
    size_t size = 0;
    begin();
    OK(cuCoredumpGetAttribute, row->id, NULL, &size);
    EXPECT_EQ(size, row->size);
}

CASE(coredump, a_context_starts_with_the_settings_of_the_process, FROM_HARDWARE)
{
    char path[1024] = "";
    bool trigger = false;
    OK(cuCoredumpSetAttributeGlobal, CU_COREDUMP_FILE, "all", &(size_t){4});
    new_context();
    OK(cuCoredumpGetAttribute, CU_COREDUMP_FILE, path, &(size_t){sizeof path});
    EXPECT(strcmp(path, "all") == 0);
    OK(cuCoredumpSetAttribute, CU_COREDUMP_FILE, "own", &(size_t){4});
    OK(cuCoredumpGetAttribute, CU_COREDUMP_FILE, path, &(size_t){sizeof path});
    EXPECT(strcmp(path, "own") == 0);
    OK(cuCoredumpGetAttributeGlobal, CU_COREDUMP_FILE, path, &(size_t){sizeof path});
    EXPECT(strcmp(path, "all") == 0);
    OK(cuCoredumpGetAttribute, CU_COREDUMP_TRIGGER_HOST, &trigger, &(size_t){1});
    EXPECT(trigger);

    INVALID(cuCoredumpGetAttribute, CU_COREDUMP_TRIGGER_HOST, path, &(size_t){4});
    INVALID(cuCoredumpGetAttribute, CU_COREDUMP_PIPE, path, &(size_t){sizeof path});
    INVALID(cuCoredumpSetAttribute, CU_COREDUMP_ENABLE_USER_TRIGGER, &trigger, &(size_t){1});
    INVALID(cuCoredumpGetAttributeGlobal, 0, path, &(size_t){1});
    INVALID(cuCoredumpSetAttributeGlobal, CU_COREDUMP_MAX, &trigger, &(size_t){1});
}

/* The log. */

static void
fail_a_call(void)
{
    GIVES(CUDA_ERROR_INVALID_DEVICE, cuDeviceGet, &(CUdevice){0}, NO_SUCH_DEVICE);
}

CASE(log, gives_the_failures_since_an_iterator, FROM_HARDWARE | ONLY_CUDA)
{
    char text[4096] = "";
    size_t size = sizeof text;
    CUlogIterator iterator;
    begin();
    INVALID(cuLogsCurrent, NULL, 0);
    OK(cuLogsCurrent, &iterator, 0);
    CUlogIterator before = iterator;
    fail_a_call();
    OK(cuLogsDumpToMemory, &iterator, text, &size, 0);
    EXPECT(strstr(text, "Returning 101 (CUDA_ERROR_INVALID_DEVICE) from cuDeviceGet"));
    EXPECT(size == strlen(text) && !strstr(text, "cuLogsCurrent"));
    OK(cuLogsDumpToMemory, &iterator, text, &size, 0);
    EXPECT_EQ(size, 0);

    const char *path = file_of("");
    OK(cuLogsDumpToFile, &before, path, 0);
    int file = open(path, O_RDONLY);
    memset(text, 0, sizeof text);
    REQUIRE(file >= 0 && read(file, text, sizeof text - 1) > 0);
    close(file);
    EXPECT(strstr(text, "from cuDeviceGet"));
    INVALID(cuLogsDumpToFile, NULL, "/no/such/file", 0);
    INVALID(cuLogsDumpToMemory, NULL, text, &(size_t){10}, 0);
}

static void
count_failures(void *count, CUlogLevel level, char *message, size_t length)
{
    *(int *)count += level == CU_LOG_LEVEL_ERROR && length == strlen(message) &&
                     strstr(message, "from cuDeviceGet");
}

CASE(log, calls_back_until_it_is_told_not_to, FROM_HARDWARE | ONLY_CUDA)
{
    int count = 0;
    CUlogsCallbackHandle callback = NULL;
    begin();
    OK(cuLogsRegisterCallback, count_failures, &count, &callback);
    fail_a_call();
    OK(cuLogsUnregisterCallback, callback);
    fail_a_call();
    EXPECT_EQ(count, 1);
    INVALID(cuLogsRegisterCallback, NULL, NULL, &callback);
    INVALID(cuLogsUnregisterCallback, NULL);
}
