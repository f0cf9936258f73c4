/* `[]`, count() and foreach, which enter their methods' handlers without a call through the VM. */
#include "classes.h"

static bool offset_exists(zend_object *object, zval *offset) {
    zval answer;
    psi_call_directly(psi_class_of(object)->offset_exists, object, 1, offset, NULL, &answer);
    return Z_TYPE(answer) == IS_TRUE;
}

/* offsetGet, if offsetExists agrees. The first may free what the caller has passed. */
static zend_never_inline zval *read_if_present(zend_object *object, zval *offset, zval *result) {
    zval held;
    ZVAL_COPY_DEREF(&held, offset);
    GC_ADDREF(object);
    ZVAL_NULL(result);
    if (offset_exists(object, &held) && !EG(exception)) psi_call_directly(psi_class_of(object)->offset_get, object, 1, &held, NULL, result);
    OBJ_RELEASE(object);
    zval_ptr_dtor(&held);
    return result;
}

zval *psi_read_dimension(zend_object *object, zval *offset, int purpose, zval *result) {
    if (UNEXPECTED(!offset)) offset = &EG(uninitialized_zval);
    if (UNEXPECTED(purpose == BP_VAR_IS)) read_if_present(object, offset, result);
    else psi_call_directly(psi_class_of(object)->offset_get, object, 1, offset, NULL, result);
    if (EXPECTED(!EG(exception))) return result;
    zval_ptr_dtor(result);
    ZVAL_UNDEF(result);
    return NULL;
}

void psi_write_dimension(zend_object *object, zval *offset, zval *value) {
    zval nothing;
    psi_call_directly(psi_class_of(object)->offset_set, object, 2, offset ? offset : &EG(uninitialized_zval), value, &nothing);
}

static int has_dimension(zend_object *object, zval *offset, int must_be_true) {
    if (!must_be_true) return offset_exists(object, offset);
    zval value;
    bool is_true = zend_is_true(read_if_present(object, offset, &value));
    zval_ptr_dtor(&value);
    return is_true;
}

static void unset_dimension(zend_object *object, zval *offset) {
    zval nothing;
    psi_call_directly(psi_class_of(object)->offset_unset, object, 1, offset, NULL, &nothing);
}

/* It is an int up to PHP 8.1, and a zend_result later. */
static __typeof__(std_object_handlers.count_elements(NULL, NULL)) count_elements(zend_object *object, zend_long *count) {
    zval answer;
    psi_call_directly(psi_class_of(object)->count, object, 0, NULL, NULL, &answer);
    *count = Z_TYPE(answer) == IS_LONG ? Z_LVAL(answer) : 0;
    return SUCCESS;
}

static zend_object_iterator *begin_loop(zend_class_entry *class, zval *object, int by_reference) {
    zval iterator;
    psi_call_directly(psi_class_of(Z_OBJ_P(object))->get_iterator, Z_OBJ_P(object), 0, NULL, NULL, &iterator);
    zend_object_iterator *loop = EG(exception) ? NULL : Z_OBJCE(iterator)->get_iterator(Z_OBJCE(iterator), &iterator, by_reference);
    zval_ptr_dtor(&iterator);
    return loop;
}

static zend_function *method(psi_class *class, const char *name) {
    return zend_hash_str_find_ptr(&class->entry->function_table, name, strlen(name));
}

void psi_install_interfaces(psi_class *class) {
    if (instanceof_function(class->entry, zend_ce_arrayaccess)) {
        class->offset_get = method(class, "offsetget");
        class->offset_set = method(class, "offsetset");
        class->offset_exists = method(class, "offsetexists");
        class->offset_unset = method(class, "offsetunset");
        class->handlers.read_dimension = psi_read_dimension;
        class->handlers.write_dimension = psi_write_dimension;
        class->handlers.has_dimension = has_dimension;
        class->handlers.unset_dimension = unset_dimension;
    }
    if (instanceof_function(class->entry, zend_ce_countable)) {
        class->count = method(class, "count");
        class->handlers.count_elements = count_elements;
    }
    if (instanceof_function(class->entry, zend_ce_aggregate)) {
        class->get_iterator = method(class, "getiterator");
        class->entry->get_iterator = begin_loop;
    }
}
