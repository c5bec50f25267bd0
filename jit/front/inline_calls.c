/* inline_calls.c: inlines every call that it can.
 *
 * A call that remains has varying arguments and hides its barriers, so it is much slower. Two
 * kinds remain: one function of each recursive cycle, and large functions with many callers, whose
 * copies would make the compile time explode. For a debugger, the user's own functions remain too.
 */
#include "jit/front/front.h"

#include <stdlib.h>

/* In unoptimised instructions: how much the copies of one function may add. */
enum { GROWTH_LIMIT = 60000 };

struct visit {
    bool finished, stays;
    uint64_t size; /* with its callees inlined */
};

static const struct visit *
visit_function(LLVMValueRef function, struct ls_map *visits)
{
    struct visit *visit = ls_map_get(visits, function);
    if (visit) {
        visit->stays |= !visit->finished;
        return visit;
    }
    visit = LS_NEW(struct visit, 1);
    ls_map_put(visits, function, visit);
    ls_each_instruction (instruction, function) {
        LLVMValueRef callee = ls_callee(instruction);
        const struct visit *inner = callee ? visit_function(callee, visits) : NULL;
        visit->size += 1 + (inner && !inner->stays ? inner->size : 0);
    }
    uint64_t callers = 0;
    ls_each_use (use, function)
        callers++;
    visit->stays |= callers > 1 && visit->size > 2000 && visit->size * (callers - 1) > GROWTH_LIMIT;
    visit->finished = true;
    return visit;
}

/* Targets, stack protectors and -O0's hints would keep functions apart, or reach the host. */
static void
remove_attributes(LLVMValueRef function)
{
    unsigned count = LLVMGetAttributeCountAtIndex(function, LS_FUNCTION), length;
    LLVMAttributeRef *attributes = LS_NEW(LLVMAttributeRef, count);
    LLVMGetAttributesAtIndex(function, LS_FUNCTION, attributes);
    for (unsigned i = 0; i < count; i++) {
        if (LLVMIsStringAttribute(attributes[i])) {
            const char *key = LLVMGetStringAttributeKind(attributes[i], &length);
            LLVMRemoveStringAttributeAtIndex(function, LS_FUNCTION, key, length);
        } else {
            LLVMRemoveEnumAttributeAtIndex(function, LS_FUNCTION,
                                           LLVMGetEnumAttributeKind(attributes[i]));
        }
    }
    free(attributes);
}

/* Clang passes large structures by reference to a copy; older IR leaves the copy to the callee. */
static void
copy_by_value_parameter(LLVMValueRef function, unsigned index)
{
    LLVMAttributeRef by_value = ls_get_attribute(function, index + 1, "byval");
    if (!by_value)
        return;
    LLVMValueRef parameter = LLVMGetParam(function, index);
    LLVMTypeRef type = LLVMGetTypeAttributeValue(by_value);
    ls_build_at_start(function);
    LLVMValueRef copy = ls_build_conversion(LLVMBuildAlloca(LS_B, type, ""), LLVMTypeOf(parameter));
    LLVMReplaceAllUsesWith(parameter, copy);
    LLVMBuildMemCpy(LS_B, copy, 1, parameter, 1, ls_i64((int64_t)ls_size_of(type)));
    ls_remove_attribute(function, index + 1, "byval");
    ls_each_use (use, function)
        LLVMRemoveCallSiteEnumAttribute(LLVMGetUser(use), index + 1, ls_attribute_kind("byval"));
}

static void
prepare_function(LLVMValueRef function, bool stays)
{
    remove_attributes(function);
    ls_add_attribute(function, LS_FUNCTION, stays ? "noinline" : "alwaysinline", 0);
    ls_add_attribute(function, LS_FUNCTION, "convergent", 0);
    ls_add_attribute(function, LS_FUNCTION, "nounwind", 0);
    LLVMSetLinkage(function, LLVMInternalLinkage);
    for (unsigned i = 0; i < LLVMCountParams(function); i++)
        copy_by_value_parameter(function, i);
    ls_each_use (use, function)
        LLVMRemoveCallSiteEnumAttribute(LLVMGetUser(use), LS_FUNCTION,
                                        ls_attribute_kind("noinline"));
}

void
ls_inline_calls(struct ls_kernel *kernel)
{
    bool debuggable = kernel->options->debuggable;
    struct ls_map visits = {0};
    visit_function(kernel->function, &visits);
    ls_each_function (function) {
        const struct visit *visit = ls_map_get(&visits, function);
        if (!LLVMIsDeclaration(function))
            prepare_function(function, (visit && visit->stays) ||
                                           (debuggable && ls_is_users_function(function)));
    }
    LLVMSetLinkage(kernel->function, LLVMExternalLinkage);
    /* PTX has only lines, and stripping would take the scopes that name their files. */
    ls_run_passes(debuggable || ls_is_from_ptx() ? "globaldce"
                                                 : "globaldce,strip-nonlinetable-debuginfo",
                  NULL);
    ls_run_passes("function(sroa),cgscc(inline<only-mandatory>,function(sroa)),globaldce", NULL);
}
