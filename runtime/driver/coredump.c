/* coredump.c: the settings for core dumps. They are kept and reported. A fault is explained on
 * stderr in place of a dump. */
#include "runtime/driver/context_settings.h"

struct ls_cu_coredump ls_cu_global_coredump = {.trigger_host = true};

struct setting {
    size_t offset, size;
    bool is_global_only;
};

static ls_status
find_setting(CUcoredumpSettings id, bool is_global, struct setting *setting)
{
#define MEMBER(name) offsetof(struct ls_cu_coredump, name), sizeof ls_cu_global_coredump.name
    static const struct setting settings[CU_COREDUMP_MAX] = {
        [CU_COREDUMP_ENABLE_ON_EXCEPTION] = {MEMBER(on_exception), false},
        [CU_COREDUMP_TRIGGER_HOST] = {MEMBER(trigger_host), false},
        [CU_COREDUMP_LIGHTWEIGHT] = {MEMBER(lightweight), false},
        [CU_COREDUMP_ENABLE_USER_TRIGGER] = {MEMBER(user_trigger), true},
        [CU_COREDUMP_FILE] = {MEMBER(file), false},
        [CU_COREDUMP_PIPE] = {MEMBER(pipe), true},
        [CU_COREDUMP_GENERATION_FLAGS] = {MEMBER(generation_flags), false},
    };
    if ((unsigned)id >= CU_COREDUMP_MAX || !settings[id].size)
        return ls_fail(LS_INVALID_VALUE, "%d is no setting of core dumps", (int)id);
    if (settings[id].is_global_only && !is_global)
        return ls_fail(LS_INVALID_VALUE, "the setting %d is the process's, not a context's",
                       (int)id);
    *setting = settings[id];
    return LS_OK;
}

static bool
is_path(struct setting setting)
{
    return setting.size == LS_CU_PATH_BYTES;
}

static ls_status
copy_out(const char *place, struct setting setting, void *value, size_t size)
{
    if (!is_path(setting) && size != setting.size)
        return ls_fail(LS_INVALID_VALUE, "the setting has %zu bytes, not %zu", setting.size, size);
    memcpy(value, place, ls_min(size, setting.size));
    if (is_path(setting) && size && size < setting.size)
        ((char *)value)[size - 1] = '\0';
    return LS_OK;
}

static ls_status
copy_in(char *place, struct setting setting, const void *value, size_t size)
{
    if (is_path(setting) ? size > setting.size : size != setting.size)
        return ls_fail(LS_INVALID_VALUE, "the setting has %zu bytes, not %zu", setting.size, size);
    memset(place, 0, setting.size);
    memcpy(place, value, is_path(setting) ? strnlen(value, ls_min(size, setting.size - 1)) : size);
    return LS_OK;
}

/* With no value, either call gives the setting's size. */
static ls_status
exchange(bool is_global, bool sets, CUcoredumpSettings id, void *value, size_t *size)
{
    LS_REQUIRE(size);
    struct setting setting;
    LS_TRY(find_setting(id, is_global, &setting));
    if (!value) {
        *size = setting.size;
        return LS_OK;
    }
    LS_LOCK(&ls_cu_settings_lock);
    struct ls_cu_context_settings *context = NULL;
    if (!is_global)
        LS_TRY(ls_cu_context_settings(&context));
    char *place = (char *)(context ? &context->coredump : &ls_cu_global_coredump) + setting.offset;
    return sets ? copy_in(place, setting, value, *size) : copy_out(place, setting, value, *size);
}

ls_status
ls_cuCoredumpGetAttribute(CUcoredumpSettings id, void *value, size_t *size)
{
    return exchange(false, false, id, value, size);
}

ls_status
ls_cuCoredumpSetAttribute(CUcoredumpSettings id, void *value, size_t *size)
{
    return exchange(false, true, id, value, size);
}

ls_status
ls_cuCoredumpGetAttributeGlobal(CUcoredumpSettings id, void *value, size_t *size)
{
    return exchange(true, false, id, value, size);
}

ls_status
ls_cuCoredumpSetAttributeGlobal(CUcoredumpSettings id, void *value, size_t *size)
{
    return exchange(true, true, id, value, size);
}
