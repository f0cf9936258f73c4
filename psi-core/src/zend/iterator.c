/* The objects of generators: PHP's Iterator, over a body that Rust runs. iterator.rs documents what the two share. */

#include "classes.h"
#include "php_globals.h"

typedef struct psi_iterator psi_iterator;

typedef struct {
    void (*close)(psi_iterator *);
    void (*show_values)(psi_iterator *, zend_get_gc_buffer *);
} psi_iterator_hooks;

struct psi_iterator {
    zval key, current;
    void *body;
    void (*resume)(psi_iterator *);
    bool is_running, has_started, has_advanced;
    zend_object std;
};

static psi_iterator_hooks hooks;
static zend_class_entry *iterator_class;
static zend_object_handlers handlers;
/* Scripts can still run after the module's request shutdown, as a session's handler or a stream's wrapper does. */
ZEND_TLS bool has_late_iterators;

static psi_iterator *of_object(zend_object *object) { return (psi_iterator *) ((char *) object - offsetof(psi_iterator, std)); }
static psi_iterator *of_loop(zend_object_iterator *loop) { return of_object(Z_OBJ(loop->data)); }

/* It stands in for one that has been freed, and is never written to. */
static psi_iterator gone = {.key.u1.type_info = IS_NULL, .current.u1.type_info = IS_NULL, .has_started = true};

/* The body's script code can drop the last reference, even that of the loop, as an AppendIterator does. */
static zend_always_inline psi_iterator *resume(psi_iterator *iterator) {
    if (UNEXPECTED(iterator->is_running)) return zend_throw_error(NULL, "Cannot resume an already running generator"), iterator;
    if (!iterator->body) return iterator;
    GC_ADDREF(&iterator->std);
    iterator->resume(iterator);
    if (EXPECTED(GC_DELREF(&iterator->std) > 0)) return iterator;
    zend_objects_store_del(&iterator->std);
    return &gone;
}

static zend_never_inline ZEND_COLD psi_iterator *start(psi_iterator *iterator) {
    iterator->has_started = true;
    return resume(iterator);
}

static zend_always_inline psi_iterator *started(psi_iterator *iterator) {
    return EXPECTED(iterator->has_started) ? iterator : start(iterator);
}

static zend_always_inline void advance(psi_iterator *iterator) {
    if (UNEXPECTED(!iterator->has_started) && (start(iterator) == &gone || EG(exception))) return;
    iterator->has_advanced = true;
    resume(iterator);
}

static void restart(psi_iterator *iterator) {
    if (started(iterator)->has_advanced) zend_throw_exception(NULL, "Cannot rewind a generator that was already run", 0);
}

static bool is_valid(psi_iterator *iterator) { return started(iterator)->body; }
static zval *current(psi_iterator *iterator) { return &started(iterator)->current; }

/* What foreach calls. */

static void loop_free(zend_object_iterator *loop) { zval_ptr_dtor(&loop->data); }
static int loop_valid(zend_object_iterator *loop) { return is_valid(of_loop(loop)) ? SUCCESS : FAILURE; }
static zval *loop_current(zend_object_iterator *loop) { return current(of_loop(loop)); }
static void loop_key(zend_object_iterator *loop, zval *key) { ZVAL_COPY(key, &started(of_loop(loop))->key); }
static void loop_next(zend_object_iterator *loop) { advance(of_loop(loop)); }
static void loop_rewind(zend_object_iterator *loop) { restart(of_loop(loop)); }

static HashTable *loop_values(zend_object_iterator *loop, zval **table, int *count) {
    *table = &loop->data;
    *count = 1;
    return NULL;
}

static const zend_object_iterator_funcs loop_functions = {
    loop_free, loop_valid, loop_current, loop_key, loop_next, loop_rewind, NULL, loop_values,
};

static zend_object_iterator *begin_loop(zend_class_entry *class, zval *object, int by_reference) {
    psi_iterator *iterator = of_object(Z_OBJ_P(object));
    if (by_reference || !iterator->body) {
        const char *why = by_reference ? "Cannot iterate this generator by reference" : "Cannot traverse an already closed generator";
        zend_throw_exception(NULL, why, 0);
        return NULL;
    }
    zend_object_iterator *loop = emalloc(sizeof *loop);
    zend_iterator_init(loop);
    loop->funcs = &loop_functions;
    ZVAL_OBJ_COPY(&loop->data, Z_OBJ_P(object));
    return loop;
}

/* What scripts call. A caller such as call_user_func() may hold no reference to the object. */

#define METHOD(name, result_type, ...) \
    ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(info_##name, 0, 0, result_type, 0) ZEND_END_ARG_INFO() \
    static ZEND_NAMED_FUNCTION(method_##name) { \
        ZEND_PARSE_PARAMETERS_NONE(); \
        psi_iterator *iterator = of_object(Z_OBJ_P(ZEND_THIS)); \
        GC_ADDREF(&iterator->std); \
        __VA_ARGS__; \
        OBJ_RELEASE(&iterator->std); \
    }
#define ENTRY(name) { .fname = #name, .handler = method_##name, .arg_info = info_##name, .flags = ZEND_ACC_PUBLIC }

METHOD(rewind, IS_VOID, restart(iterator))
METHOD(valid, _IS_BOOL, RETVAL_BOOL(is_valid(iterator)))
METHOD(current, IS_MIXED, zval *value = current(iterator); RETVAL_COPY(value))
METHOD(key, IS_MIXED, zval *key = &started(iterator)->key; RETVAL_COPY(key))
METHOD(next, IS_VOID, advance(iterator))

static const zend_function_entry methods[] = { ENTRY(rewind), ENTRY(valid), ENTRY(current), ENTRY(key), ENTRY(next), ZEND_FE_END };

static zend_object *create(zend_class_entry *class) {
    psi_iterator *iterator = zend_object_alloc(sizeof *iterator, class);
    ZVAL_NULL(&iterator->key);
    ZVAL_NULL(&iterator->current);
    zend_object_std_init(&iterator->std, class);
    iterator->std.handlers = &handlers;
    return &iterator->std;
}

static void destruct(zend_object *object) {
    psi_iterator *iterator = of_object(object);
    if (iterator->body && !iterator->is_running) hooks.close(iterator);
}

static void release(zend_object *object) {
    zend_object_std_dtor(object);
    /* After a fatal error no destructor has run. */
    destruct(object);
    zval_ptr_dtor(&of_object(object)->key);
    zval_ptr_dtor(&of_object(object)->current);
}

static HashTable *values(zend_object *object, zval **table, int *count) {
    psi_iterator *iterator = of_object(object);
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    /* A running body may be half way through changing them. */
    if (!iterator->is_running) {
        zend_get_gc_buffer_add_zval(buffer, &iterator->key);
        zend_get_gc_buffer_add_zval(buffer, &iterator->current);
        if (iterator->body) hooks.show_values(iterator, buffer);
    }
    zend_get_gc_buffer_use(buffer, table, count);
    /* An ArrayObject stores its elements there. */
    return object->properties;
}

void psi_register_iterator(const char *name, const psi_iterator_hooks *given) {
    hooks = *given;
    psi_init_handle_handlers(&handlers);
    handlers.offset = offsetof(psi_iterator, std);
    handlers.dtor_obj = destruct;
    handlers.free_obj = release;
    handlers.get_gc = values;
    iterator_class = psi_register_class(name, methods, NULL, create);
    zend_class_implements(iterator_class, 1, zend_ce_iterator);
    iterator_class->get_iterator = begin_loop;
}

psi_iterator *psi_new_iterator(zval *out) {
    if (UNEXPECTED(EG(flags) & EG_FLAGS_IN_SHUTDOWN)) has_late_iterators = true;
    ZVAL_OBJ(out, create(iterator_class));
    return of_object(Z_OBJ_P(out));
}

bool psi_close_next_iterator(uint32_t *position) {
    while (++*position < EG(objects_store).top) {
        zend_object *object = EG(objects_store).object_buckets[*position];
        if (IS_OBJ_VALID(object) && object->handlers == &handlers) {
            GC_ADDREF(object);
            of_object(object)->is_running = false;
            destruct(object);
            OBJ_RELEASE(object);
            return true;
        }
    }
    return false;
}

void psi_close_late_iterators(void) {
    if (!has_late_iterators) return;
    has_late_iterators = false;
    for (uint32_t position = 0; psi_close_next_iterator(&position);) continue;
}

void psi_init_resumed_frame(zend_execute_data *frame, zend_object *this, uint32_t count) {
    zend_function *function = EG(current_execute_data)->func;
    /* A closure has a copy of the function, which goes with it. That of PHP 8.1's Closure::call has only the second flag. */
    if (function->common.fn_flags & (ZEND_ACC_CLOSURE | ZEND_ACC_FAKE_CLOSURE)) {
        HashTable *table = function->common.scope ? &function->common.scope->function_table : EG(function_table);
        function = zend_hash_find_ptr_lc(table, function->common.function_name);
    }
    memset(frame, 0, sizeof *frame);
    zend_vm_init_call_frame(frame, this ? ZEND_CALL_HAS_THIS : 0, function, count, this ? (void *) this : function->common.scope);
}

bool psi_has_bailed_out(void) { return CG(unclean_shutdown) || (PG(last_error_type) & E_FATAL_ERRORS && PG(last_error_message)); }

void psi_rethrow_in_script(void) {
    zend_execute_data *frame = EG(current_execute_data);
    if (!frame) return zend_throw_exception_internal(NULL);
    if (frame->func && ZEND_USER_CODE(frame->func->type)) zend_rethrow_exception(frame);
}
