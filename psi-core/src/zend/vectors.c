/* All elements of a vector at once: for dumps, casts, comparison and foreach. */
#include "classes.h"

static size_t count_of(zend_object *vector) { return psi_class_of(vector)->elements.count(vector); }

static zval *element(zend_object *vector, size_t index, zval *result) {
    ZVAL_NULL(result);
    psi_class_of(vector)->elements.read(vector, index, result);
    return result;
}

static HashTable *properties_for(zend_object *vector, zend_prop_purpose purpose) {
#if PHP_VERSION_ID >= 80400
    if (purpose == ZEND_PROP_PURPOSE_GET_OBJECT_VARS) return psi_properties_for(vector, purpose);
#endif
    if (!psi_class_of(vector)->is_open(vector)) return zend_std_get_properties_for(vector, purpose);
    zval list, value;
    psi_new_list(&list, MIN(count_of(vector), HT_MAX_SIZE));
    for (size_t i = 0; i < count_of(vector) && !EG(exception); i++) add_next_index_zval(&list, element(vector, i, &value));
    return Z_ARR(list);
}

static int compare(zval *left, zval *right) {
    if (Z_TYPE_P(left) != IS_OBJECT || Z_TYPE_P(right) != IS_OBJECT || Z_OBJCE_P(left) != Z_OBJCE_P(right)) return psi_refuse_comparison(left, right);
    size_t count = count_of(Z_OBJ_P(left)), other_count = count_of(Z_OBJ_P(right));
    int order = (count > other_count) - (count < other_count);
    zval one, other;
    for (size_t i = 0; i < count && order == 0 && !EG(exception); i++) {
        order = zend_compare(element(Z_OBJ_P(left), i, &one), element(Z_OBJ_P(right), i, &other));
    }
    return order;
}

static int loop_valid(zend_object_iterator *loop) { return ((psi_loop *) loop)->position < count_of(Z_OBJ(loop->data)) ? SUCCESS : FAILURE; }
static void loop_key(zend_object_iterator *loop, zval *key) { ZVAL_LONG(key, ((psi_loop *) loop)->position); }

static zval *loop_current(zend_object_iterator *loop) {
    return element(Z_OBJ(loop->data), ((psi_loop *) loop)->position, &((psi_loop *) loop)->current);
}

static const zend_object_iterator_funcs loop_functions = {
    psi_loop_free, loop_valid, loop_current, loop_key, psi_loop_next, psi_loop_rewind, NULL, psi_loop_values,
};

static zend_object_iterator *begin_loop(zend_class_entry *class, zval *vector, int by_reference) {
    if (!by_reference) return psi_begin_loop(vector, &loop_functions);
    zend_throw_error(NULL, "An iterator cannot be used with foreach by reference");
    return NULL;
}

void psi_iterate_vector(zval *out, zval *vector) { zend_create_internal_iterator_zval(out, vector); }

/* `Elements` in classes.rs. */
typedef struct {
    psi_elements reading;
    zend_object_read_dimension_t read_dimension;
    zend_object_write_dimension_t write_dimension;
} element_handlers;

void psi_install_elements(psi_class *class, const element_handlers *elements) {
    class->elements = elements->reading;
    class->handlers.read_dimension = elements->read_dimension;
    class->handlers.write_dimension = elements->write_dimension;
    class->handlers.get_properties_for = properties_for;
    class->handlers.compare = compare;
    class->entry->get_iterator = begin_loop;
}
