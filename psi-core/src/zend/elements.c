/* Reading and changing arrays by key. api.rs documents each function. */

#include "php.h"
#include "zend_exceptions.h"

#if PHP_VERSION_ID < 80500
#define zend_dval_to_lval_silent zend_dval_to_lval
#endif

typedef struct {
    /* NULL for an integer. */
    zend_string *name;
    zend_ulong index;
} array_key;

/* As PHP does, but without the deprecations, whose handlers are script code. */
static bool read_key(zval *value, array_key *key) {
    key->name = NULL;
    switch (Z_TYPE_P(value)) {
    case IS_STRING:
        if (!ZEND_HANDLE_NUMERIC(Z_STR_P(value), key->index)) key->name = Z_STR_P(value);
        return true;
    case IS_NULL: key->name = ZSTR_EMPTY_ALLOC(); return true;
    case IS_FALSE: key->index = 0; return true;
    case IS_TRUE: key->index = 1; return true;
    case IS_LONG: key->index = Z_LVAL_P(value); return true;
    case IS_DOUBLE: key->index = zend_dval_to_lval_silent(Z_DVAL_P(value)); return true;
    default:
        if (!EG(exception)) zend_type_error("Cannot use a value of type %s as an array's key", zend_zval_type_name(value));
        return false;
    }
}

bool psi_find_element(zend_array *array, zval *value, zval **found) {
    array_key key;
    if (!read_key(value, &key)) return false;
    *found = key.name ? zend_hash_find(array, key.name) : zend_hash_index_find(array, key.index);
    return true;
}

void psi_warn_of_undefined_key(zval *value) {
    array_key key;
    if (!read_key(value, &key)) return;
    if (key.name) {
        zend_error(E_WARNING, "Undefined array key \"%s\"", ZSTR_VAL(key.name));
    } else {
        zend_error(E_WARNING, "Undefined array key " ZEND_LONG_FMT, (zend_long) key.index);
    }
}

static zval *refuse(const char *message) {
    if (!EG(exception)) zend_throw_error(NULL, "%s", message);
    return NULL;
}

zval *psi_element_to_change(zval *array, zval *value) {
    if (Z_TYPE_P(array) == IS_NULL) array_init(array);
    if (Z_TYPE_P(array) != IS_ARRAY) return refuse("Cannot use a value that is no array as one");
    SEPARATE_ARRAY(array);
    if (Z_ISUNDEF_P(value)) {
        zval *element = zend_hash_next_index_insert(Z_ARR_P(array), &EG(uninitialized_zval));
        return element ? element : refuse("Cannot add element to the array as the next element is already occupied");
    }
    array_key key;
    if (!read_key(value, &key)) return NULL;
    zval *element = key.name ? zend_hash_lookup(Z_ARR_P(array), key.name) : zend_hash_index_lookup(Z_ARR_P(array), key.index);
    if (Z_ISREF_P(element)) {
        zval reference = *element;
        ZVAL_COPY(element, Z_REFVAL(reference));
        zval_ptr_dtor_nogc(&reference);
    }
    return element;
}
