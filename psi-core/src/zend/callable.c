/* Resolving and calling PHP callables. api.rs documents each function. */
#include "classes.h"
#include "zend_closures.h"
#include "zend_fibers.h"
#include "zend_observer.h"
#if defined(__linux__)
#include "thread_stack.h"
#endif

typedef struct {
    zval value;
    zend_fcall_info_cache cache;
    /* The flags of a frame that psi_invoke may push by itself, or 0. */
    uint32_t call_info;
} psi_callable;

/* Whether calling it needs nothing that zend_call_function does beyond pushing a frame. */
static bool is_plain(const zend_function *function) {
    if (!function || function->type != ZEND_USER_FUNCTION || ZEND_OBSERVER_ENABLED) return false;
    uint32_t special = ZEND_ACC_DEPRECATED | ZEND_ACC_GENERATOR | ZEND_ACC_VARIADIC | ZEND_ACC_RETURN_REFERENCE;
    if (function->common.fn_flags & special) return false;
    for (uint32_t i = 0; i < function->common.num_args; i++) {
        if (ZEND_ARG_SEND_MODE(&function->common.arg_info[i])) return false;
    }
    return true;
}

bool psi_resolve(psi_callable *callable, zval *value, uint32_t argument, bool nullable) {
    char *error = NULL;
    /* A cleanup goes on while an exit is on its way. */
    zend_object *exiting = EG(exception);
    if (!zend_is_callable_ex(value, NULL, 0, NULL, &callable->cache, &error)) {
        const char *or_null = nullable ? " or null" : "";
        const char *why = error ? error : "unknown reason";
        if (argument) zend_argument_type_error(argument, "must be a valid callback%s, %s", or_null, why);
        else if (!EG(exception)) zend_type_error("Value must be a valid callback%s, %s", or_null, why);
        if (error) efree(error);
        return false;
    }
    /* A __call trampoline is good for one call only, so such a callable is looked up for each. */
    zend_release_fcall_info_cache(&callable->cache);
    ZVAL_COPY_VALUE(&callable->value, value);
    callable->call_info = 0;
    zend_function *function = callable->cache.function_handler;
    if (is_plain(function)) {
        bool has_this = callable->cache.object && !(function->common.fn_flags & ZEND_ACC_STATIC);
        callable->call_info = ZEND_CALL_TOP_FUNCTION | ZEND_CALL_DYNAMIC | (has_this ? ZEND_CALL_HAS_THIS : 0);
    }
    return EG(exception) == exiting;
}

/* What tells the methods behind one __call apart. */
static zend_string *written_name(psi_callable *callable) {
    zval *name = &callable->value;
    if (Z_TYPE_P(name) == IS_ARRAY) name = zend_hash_index_find(Z_ARRVAL_P(name), 1);
    return name && Z_TYPE_P(name) == IS_STRING ? Z_STR_P(name) : NULL;
}

zend_ulong psi_callable_hash(psi_callable *callable) {
    zend_fcall_info_cache *cache = &callable->cache;
    zend_string *name = cache->function_handler ? NULL : written_name(callable);
    zend_ulong function = name ? zend_string_hash_val(name) : (zend_ulong) cache->function_handler;
    return (function * 33 + (zend_ulong) cache->object) * 33 + (zend_ulong) cache->called_scope;
}

bool psi_same_callable(psi_callable *one, psi_callable *other) {
    bool is_same_target = one->cache.function_handler == other->cache.function_handler
        && one->cache.object == other->cache.object && one->cache.called_scope == other->cache.called_scope;
    return is_same_target && (one->cache.function_handler || zend_is_identical(&one->value, &other->value));
}

static zend_never_inline void invoke_in_general(
    const psi_callable *callable, zval *arguments, uint32_t count, zend_array *spread, zval *result
) {
    /* The callable may be a slot's own, which the call can replace. */
    zend_fcall_info_cache cache = callable->cache;
    zend_fcall_info call = {
        .size = sizeof call, .function_name = callable->value, .retval = result,
        .params = arguments, .param_count = count, .named_params = spread,
    };
    zend_call_function(&call, &cache);
    for (uint32_t i = 0; i < count; i++) zval_ptr_dtor(&arguments[i]);
    if (Z_ISREF_P(result)) zend_unwrap_reference(result);
}

static zend_always_inline void invoke(
    const psi_callable *callable, zval *arguments, uint32_t count, zend_array *spread, zval *result
) {
    if (UNEXPECTED(!callable->call_info || spread || EG(fake_scope) || EG(exception))) {
        return invoke_in_general(callable, arguments, count, spread, result);
    }
    zend_function *function = callable->cache.function_handler;
    /* psi_resolve has seen to it, and the frame's size is simpler for knowing it. */
    ZEND_ASSUME(function->type == ZEND_USER_FUNCTION);
    void *this_or_scope = Z_TYPE_INFO_REFCOUNTED(callable->call_info) ? (void *) callable->cache.object : callable->cache.called_scope;
    zend_execute_data *frame = zend_vm_stack_push_call_frame(callable->call_info, function, count, this_or_scope);
    zval *slot = ZEND_CALL_ARG(frame, 1);
    for (size_t i = 0; i < count; i++) ZVAL_COPY_VALUE(&slot[i], &arguments[i]);

    uint32_t trace = EG(jit_trace_num);
    zend_init_func_execute_data(frame, &function->op_array, result);
    zend_execute_ex(frame);
    EG(jit_trace_num) = trace;
    zend_vm_stack_free_call_frame(frame);

    /* A frameless call or a destructor has no frame between us and the script, which must be sent to its handler. */
    if (UNEXPECTED(EG(exception))) psi_rethrow_in_script();
}

void psi_invoke(const psi_callable *callable, zval *arguments, uint32_t count, zend_array *spread, zval *result) {
    invoke(callable, arguments, count, spread, result);
}

bool psi_try_invoke(const psi_callable *callable, zval *arguments, uint32_t count, zval *result) {
    JMP_BUF *const outer = EG(bailout);
    zend_execute_data *const frame = EG(current_execute_data);
    JMP_BUF landing;
    if (UNEXPECTED(SETJMP(landing))) {
        EG(bailout) = outer;
        EG(current_execute_data) = frame;
        return false;
    }
    EG(bailout) = &landing;
    invoke(callable, arguments, count, NULL, result);
    EG(bailout) = outer;
    return true;
}

uintptr_t psi_stack_floor(void) {
#if defined(ZEND_CHECK_STACK_LIMIT)
    if (EG(stack_limit)) return (uintptr_t) EG(stack_limit);
#endif
#if !defined(__linux__)
    return 0;
#else
    static __thread struct stack thread;
    if (UNEXPECTED(!thread.end) && !(thread = psi_thread_stack()).end) return 0;
    /* A Fiber's stack is opaque, but starts with these two fields in every PHP that gets here. */
    struct stack *stack = EG(active_fiber) ? (struct stack *) EG(active_fiber)->context.stack : &thread;
    /* A coroutine library's stack may lie anywhere. */
    if ((char *) __builtin_frame_address(0) < stack->end) return 0;
    return (uintptr_t) stack->end + MIN(stack->size / 4, 128 * 1024);
#endif
}
