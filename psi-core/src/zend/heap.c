/* PHP's heap, and the arrays and strings in it. The Rust files beside this one document each function. */
#include "php.h"

/* Some patch releases let an allocation pass memory_limit, raise the error later, and kill the process at twice the
 * limit. They have these two. An extension may be built against one patch release and loaded into another. */
__attribute__((weak)) ZEND_API void *ZEND_FASTCALL _femalloc(size_t size ZEND_FILE_LINE_DC ZEND_FILE_LINE_ORIG_DC);
__attribute__((weak)) ZEND_API void ZEND_FASTCALL zend_handle_delayed_oom(void);

void *psi_emalloc(size_t size) { return emalloc(size); }
void *psi_erealloc(void *memory, size_t size) { return erealloc(memory, size); }
void psi_efree(void *memory) { efree(memory); }

void psi_raise_delayed_oom(void) {
    if (zend_handle_delayed_oom) zend_handle_delayed_oom();
}

void *psi_allocate_large(size_t size) {
    if (!_femalloc) return emalloc(size);
    void *memory = _femalloc(size ZEND_FILE_LINE_CC ZEND_FILE_LINE_EMPTY_CC);
    if (memory) return memory;
    psi_raise_delayed_oom();
    /* PHP delays only the first of a request's errors. */
    zend_error_noreturn(E_ERROR, "Out of memory (tried to allocate %zu bytes)", size);
}

void psi_new_list(zval *out, uint32_t capacity) {
    /* PHP rounds the capacity up to a power of two, and its own allocation could not fail in time. */
    if (_femalloc && capacity > 1 << 16) efree(psi_allocate_large(sizeof(zval) << (32 - __builtin_clz(capacity - 1))));
    array_init_size(out, capacity);
    zend_hash_real_init_packed(Z_ARRVAL_P(out));
}

bool psi_release_quietly(zend_refcounted *value) {
    if (GC_REFCOUNT(value) > 1 && GC_TYPE(value) != IS_REFERENCE) {
        GC_DELREF(value);
        if (GC_MAY_LEAK(value)) {
            /* A full buffer then grows, and the next root that PHP adds starts the collector. */
            bool was_enabled = gc_enable(false);
            gc_possible_root(value);
            gc_enable(was_enabled);
        }
        return true;
    }
    if (GC_TYPE(value) != IS_ARRAY) return false;
    zval *element;
    ZEND_HASH_FOREACH_VAL((zend_array *) value, element) {
        if (Z_TYPE_P(element) > IS_STRING && Z_REFCOUNTED_P(element)) return false;
    } ZEND_HASH_FOREACH_END();
    GC_DELREF(value);
    zend_array_destroy((zend_array *) value);
    return true;
}

zend_ulong psi_string_hash(zend_string *string) { return zend_string_hash_val(string); }

zend_array *psi_index_new(void) { return zend_new_array(0); }

void *psi_index_find(zend_array *index, zend_ulong key) {
    zval *found = zend_hash_index_find(index, key);
    return found ? (void *) Z_LVAL_P(found) : NULL;
}

void psi_index_set(zend_array *index, zend_ulong key, void *pointer) {
    zval value;
    ZVAL_LONG(&value, (zend_long) pointer);
    zend_hash_index_update(index, key, &value);
}
