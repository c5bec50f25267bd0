/* images_test.c: an image in memory comes without a size, and its own lengths may lead anywhere. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <hip/hip_runtime_api.h>

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define BUNDLE "__CLANG_OFFLOAD_BUNDLE__"
#define NUMBER(low) low "\0\0\0\0\0\0"

/* Nothing is mapped after it. */
static hipError_t
load_at_the_end_of_memory(const char *bytes, size_t size)
{
    size_t page = (size_t)getpagesize();
    char *pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    cr_assert(pages != MAP_FAILED && munmap(pages + page, page) == 0);
    hipModule_t module;
    return hipModuleLoadData(&module, memcpy(pages + page - size, bytes, size));
}

#define EXPECT_REFUSED(bytes)                                                                      \
    cr_expect_eq(load_at_the_end_of_memory(bytes, sizeof(bytes) - 1), hipErrorInvalidImage)

Test(images, that_lead_out_of_memory_are_refused, .init = cr_redirect_stderr, .timeout = 60)
{
    cr_assert_eq(hipInit(0), hipSuccess);
    EXPECT_REFUSED("BC\xc0\xde\x35\x14\0\0\0\0\0\0");
    EXPECT_REFUSED("BC\xc0\xde\x35\x14\0\0\xff\xff\xff\x7f");
    EXPECT_REFUSED(BUNDLE NUMBER("\2\0"));
    EXPECT_REFUSED(BUNDLE NUMBER("\1\0") NUMBER("\0\0") NUMBER("\0\0") NUMBER("\0\1"));
    EXPECT_REFUSED(BUNDLE NUMBER("\1\20"));
}

Test(images, in_utf_16_are_named_as_such, .init = cr_redirect_stderr, .timeout = 60)
{
    EXPECT_REFUSED("\xff\xfe;\0\n\0");
    fflush(stderr);
    cr_expect_stderr_eq_str("lockstep: the text is UTF-16; save it as UTF-8\n");
}
