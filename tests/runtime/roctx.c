/* roctx.c: marks and ranges, and what a tracer hears of them. */
#include <roctracer/roctracer_roctx.h>

#include <criterion/criterion.h>

#include <stdio.h>
#include <string.h>

static char heard[256];

static int
tracer(uint32_t domain, uint32_t operation, void *data)
{
    const roctx_api_data_t *call = data;
    cr_expect_eq(domain, ACTIVITY_DOMAIN_ROCTX);
    snprintf(heard + strlen(heard), sizeof heard - strlen(heard), "%u:%s:%d ", operation,
             call->args.message ? call->args.message : "", (int)call->args.id);
    return 0;
}

Test(roctx, ranges_nest)
{
    cr_expect_eq(roctxRangePush("outer"), 0);
    cr_expect_eq(roctxRangePush("inner"), 1);
    cr_expect_eq(roctxRangePop(), 1);
    cr_expect_eq(roctxRangePop(), 0);
    cr_expect_lt(roctxRangePop(), 0);
    cr_expect_eq(roctx_version_major(), 4);
}

Test(roctx, a_tracer_hears_everything_until_it_is_removed)
{
    roctxRegisterTracerCallback(tracer);
    roctxMark("mark");
    roctxRangePush("pushed");
    roctx_range_id_t id = roctxRangeStart("started");
    roctxRangePop();
    roctxRangeStop(id);
    roctxRegisterTracerCallback(NULL);
    roctxMark("unheard");
    cr_expect_str_eq(heard, "0:mark:0 1:pushed:0 3:started:1 2::0 4::1 ");
}
