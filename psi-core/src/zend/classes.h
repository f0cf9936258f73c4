/* What the C files share about a handle class. */
#pragma once
#include "php.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"

/* How a vector is read. */
typedef struct {
    size_t (*count)(zend_object *);
    void (*read)(zend_object *, size_t, zval *);
} psi_elements;

typedef struct psi_class {
    /* It comes first, so an object's handlers lead to all of this. */
    zend_object_handlers handlers;
    zend_class_entry *entry;
    bool (*is_open)(zend_object *);
    /* By name, with the inherited ones first. */
    HashTable properties;
    zend_function *offset_get, *offset_set, *offset_exists, *offset_unset, *count, *get_iterator;
    psi_elements elements;
} psi_class;

static zend_always_inline psi_class *psi_class_of(const zend_object *object) { return (psi_class *) object->handlers; }

/* Interned, or made to look so: under dl(), opcache interns nothing new. */
zend_string *psi_lasting_string(const char *text, size_t length);
void psi_init_handle_handlers(zend_object_handlers *handlers);
zend_class_entry *psi_register_class(
    const char *name, const zend_function_entry *methods, zend_class_entry *parent, zend_object *(*create)(zend_class_entry *)
);
int psi_refuse_comparison(zval *left, zval *right);
void psi_inherit_properties(psi_class *class, psi_class *parent);
void psi_install_properties(psi_class *class);
HashTable *psi_properties_for(zend_object *object, zend_prop_purpose purpose);
void psi_install_interfaces(psi_class *class);
void psi_rethrow_in_script(void);
bool psi_coerce_to_union(zval *value, uint32_t mask, uint32_t argument);
void psi_new_list(zval *out, uint32_t capacity);
uintptr_t psi_stack_floor(void);

/* A foreach by position, over `data`. It owns `current`, which is undefined until it is asked for. */
typedef struct {
    zend_object_iterator base;
    size_t position;
    zval current;
} psi_loop;

zend_object_iterator *psi_begin_loop(zval *object, const zend_object_iterator_funcs *functions);
void psi_loop_free(zend_object_iterator *loop);
void psi_loop_next(zend_object_iterator *loop);
void psi_loop_rewind(zend_object_iterator *loop);
HashTable *psi_loop_values(zend_object_iterator *loop, zval **table, int *count);

/* Runs a method's handler on a frame of the C stack, which is all that errors and traces need. It copies the arguments,
 * which may be variables that script code changes. */
static zend_always_inline void psi_call_directly(
    zend_function *method, zend_object *object, uint32_t count, zval *first, zval *second, zval *result
) {
    struct {
        zend_execute_data frame;
        zval arguments[2];
    } call;
    zend_vm_init_call_frame(&call.frame, ZEND_CALL_TOP_FUNCTION | ZEND_CALL_HAS_THIS, method, count, object);
    if (count > 0) ZVAL_COPY_DEREF(&call.arguments[0], first);
    if (count > 1) ZVAL_COPY_DEREF(&call.arguments[1], second);
    call.frame.prev_execute_data = EG(current_execute_data);
    EG(current_execute_data) = &call.frame;
    ZVAL_NULL(result);
    method->internal_function.handler(&call.frame, result);
    EG(current_execute_data) = call.frame.prev_execute_data;
    if (UNEXPECTED(EG(exception)) && EG(current_execute_data)) psi_rethrow_in_script();
    for (uint32_t i = 0; i < count; i++) zval_ptr_dtor(&call.arguments[i]);
}
