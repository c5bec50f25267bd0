/* context.c: the life of contexts, and the threads' stacks. */
#include "runtime/core/context.h"

#include "base/util.h"
#include "runtime/core/memory.h"
#include "runtime/core/module.h"
#include "runtime/core/stream.h"

/* For the primary contexts, and for each context's peers. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ls_context *primaries[LS_MAX_DEVICES][LS_VENDOR_COUNT];
static _Atomic uint64_t last_id;

static pthread_once_t thread_key_made = PTHREAD_ONCE_INIT;
static pthread_key_t thread_key;
static _Thread_local enum ls_vendor calling_vendor;
static _Thread_local struct ls_list stacks[LS_VENDOR_COUNT];

/* The stack. */

enum ls_vendor
ls_context_enter(enum ls_vendor vendor)
{
    enum ls_vendor outer = calling_vendor;
    calling_vendor = vendor;
    return outer;
}

enum ls_vendor
ls_calling_vendor(void)
{
    return calling_vendor;
}

struct ls_context *
ls_context_top(void)
{
    const struct ls_list *stack = &stacks[calling_vendor];
    return stack->count ? stack->items[stack->count - 1] : NULL;
}

ls_status
ls_context_check(const struct ls_context *context)
{
    if (atomic_load(&context->alive) && (!context->parent || atomic_load(&context->parent->alive)))
        return LS_OK;
    return ls_fail(LS_CONTEXT_DESTROYED, "the context %#zx %s", context->object.handle,
                   context->kind == LS_CONTEXT_PRIMARY ? "is a primary one that must be retained"
                                                       : "was destroyed");
}

ls_status
ls_context_current(struct ls_context **context)
{
    *context = ls_context_top();
    if (!*context)
        return ls_fail(LS_INVALID_CONTEXT, "the thread has no current context");
    return ls_context_check(*context);
}

static void
clear_stacks(void *of_thread)
{
    struct ls_list *each = of_thread;
    for (size_t vendor = 0; vendor < LS_VENDOR_COUNT; vendor++) {
        for (size_t i = 0; i < each[vendor].count; i++)
            ls_release(each[vendor].items[i]);
        ls_list_clear(&each[vendor]);
    }
}

static void
make_thread_key(void)
{
    pthread_key_create(&thread_key, clear_stacks);
}

ls_status
ls_context_push(struct ls_context *context)
{
    pthread_once(&thread_key_made, make_thread_key);
    pthread_setspecific(thread_key, stacks);
    LS_TRY(ls_list_append(&stacks[calling_vendor], context));
    ls_retain(context);
    return LS_OK;
}

ls_status
ls_context_pop(ls_handle *popped)
{
    LS_SCOPED struct ls_context *top = ls_context_top();
    if (!top)
        return ls_fail(LS_INVALID_CONTEXT, "the thread has no context to pop");
    stacks[calling_vendor].count--;
    if (popped)
        *popped = top->object.handle;
    return LS_OK;
}

/* What a context owns. */

ls_handle
ls_context_owner(void)
{
    const struct ls_context *top = ls_context_top();
    return top ? (top->parent ? top->parent : top)->object.handle : 0;
}

void
ls_context_adopt(ls_handle handle, ls_status (*destroy)(ls_handle))
{
    ls_handle owner = ls_context_owner();
    if (owner)
        ls_handle_set_owner(handle, owner, destroy);
}

ls_status
ls_context_set_peer_access(struct ls_context *context, const struct ls_context *peer, bool enabled)
{
    LS_LOCK(&lock);
    void *id = (void *)(uintptr_t)peer->id;
    if (!enabled && !ls_list_remove(&context->peers, id))
        return ls_fail(LS_PEER_NOT_ENABLED, "access to that context is not enabled");
    if (enabled && ls_list_has(&context->peers, id))
        return ls_fail(LS_PEER_ALREADY_ENABLED, "access to that context is already enabled");
    return enabled ? ls_list_append(&context->peers, id) : LS_OK;
}

/* Beginning. */

static void
finish_context(void *object)
{
    struct ls_context *context = object;
    ls_release(context->null_stream);
    ls_release(context->parent);
    pthread_mutex_destroy(&context->life);
}

static const struct ls_class context_class = {"context", finish_context};

ls_status
ls_context_acquire(ls_handle handle, struct ls_context **context)
{
    ls_status status = ls_handle_acquire(handle, &context_class, context);
    return ls_recode(ls_recode(status, LS_INVALID_HANDLE, LS_INVALID_CONTEXT), LS_STALE_HANDLE,
                     LS_CONTEXT_DESTROYED);
}

static ls_status
new_context(enum ls_context_kind kind, struct ls_device *device, struct ls_context **context)
{
    LS_SCOPED struct ls_context *self = ls_object_create(&context_class, sizeof *self);
    if (!self)
        return ls_fail_no_memory();
    pthread_mutex_init(&self->life, NULL);
    self->kind = kind;
    self->vendor = calling_vendor;
    self->device = device;
    self->unit_count = device->unit_count;
    self->stack_bytes = LS_DEFAULT_STACK_BYTES;
    LS_TRY(ls_stream_create_null(device, &self->null_stream));
    LS_TRY(ls_handle_publish(self, &self->null_stream->context));
    *context = ls_retain(self);
    return LS_OK;
}

ls_status
ls_context_create(struct ls_device *device, struct ls_context **context)
{
    LS_TRY(ls_device_check(device));
    LS_TRY(new_context(LS_CONTEXT_ORDINARY, device, context));
    ls_context_add_user(*context);
    return LS_OK;
}

ls_status
ls_context_create_green(struct ls_device *device, uint32_t unit_count, struct ls_context **context)
{
    struct ls_context *primary;
    LS_TRY(ls_device_check(device));
    LS_TRY(ls_context_primary(device, &primary));
    LS_TRY(new_context(LS_CONTEXT_GREEN, device, context));
    (*context)->parent = ls_retain(primary);
    (*context)->null_stream->parent = primary->null_stream;
    (*context)->unit_count = unit_count;
    ls_context_add_user(primary);
    ls_context_add_user(*context);
    return LS_OK;
}

ls_status
ls_context_primary(struct ls_device *device, struct ls_context **context)
{
    LS_LOCK(&lock);
    struct ls_context **primary = &primaries[device->ordinal][calling_vendor];
    if (!*primary)
        LS_TRY(new_context(LS_CONTEXT_PRIMARY, device, primary));
    *context = *primary;
    return LS_OK;
}

void
ls_context_add_user(struct ls_context *context)
{
    LS_LOCK(&context->life);
    bool is_new = context->id == 0;
    context->users++;
    if (!context->alive && (is_new || context->kind == LS_CONTEXT_PRIMARY)) {
        context->id = ++last_id;
        context->alive = true;
    }
}

/* Ending. */

static void
forget_peers(struct ls_context *context)
{
    LS_LOCK(&lock);
    ls_list_clear(&context->peers);
}

/* For a caller that holds the context's life, and a reference. */
static void
clear_away(struct ls_context *context)
{
    ls_handle handle = context->object.handle;
    context->alive = false;
    ls_streams_drain(context->null_stream);
    ls_handles_destroy_owned(handle, true);
    ls_memory_reset(context->device, handle);
    context->flags = 0;
    context->stack_bytes = LS_DEFAULT_STACK_BYTES;
    forget_peers(context);
    if (context->kind == LS_CONTEXT_PRIMARY)
        ls_modules_reset_variables(context->vendor, context->device);
    else
        ls_handle_retire(handle, &context_class);
}

static ls_status
count_down(struct ls_context *context, bool *has_ended)
{
    LS_LOCK(&context->life);
    if (context->users == 0)
        return ls_fail(LS_INVALID_CONTEXT, "the context is not retained");
    *has_ended = --context->users == 0 && context->alive;
    if (*has_ended)
        clear_away(context);
    return LS_OK;
}

ls_status
ls_context_remove_user(struct ls_context *context)
{
    for (bool has_ended = true; context && has_ended; context = context->parent)
        LS_TRY(count_down(context, &has_ended));
    return LS_OK;
}

ls_status
ls_context_end(struct ls_context *context)
{
    LS_LOCK(&context->life);
    if (!context->alive)
        return context->kind == LS_CONTEXT_PRIMARY ? LS_OK : ls_context_check(context);
    clear_away(context);
    return ls_context_remove_user(context->parent);
}
