/* All properties of an object at once: for dumps, casts, comparison and foreach. */
#include "properties.h"

/* A hook can make a new handle each time, so PHP's checks for recursion never fire. */
static bool may_go_deeper(zend_object *object) {
    if (!EG(exception) && (uintptr_t) __builtin_frame_address(0) < psi_stack_floor()) zend_throw_error(NULL, "The properties of %s are nested too deeply", ZSTR_VAL(object->ce->name));
    return !EG(exception);
}

static bool may_lead_on(zend_object *object) {
    psi_property *property;
    ZEND_HASH_FOREACH_PTR(&psi_class_of(object)->properties, property) {
        zend_type type = property->info->type;
        zend_class_entry *class = ZEND_TYPE_HAS_NAME(type) ? zend_lookup_class(ZEND_TYPE_NAME(type)) : NULL;
        if (class ? !(class->ce_flags & ZEND_ACC_ENUM) : ZEND_TYPE_CONTAINS_CODE(type, IS_OBJECT)) return true;
    } ZEND_HASH_FOREACH_END();
    return false;
}

/* As a dump of PHP's DOM does, this stops at a handle that was only just made and could make more. */
static void omit_if_endless(zend_object *holder, zval *value) {
    bool is_new = Z_TYPE_P(value) == IS_OBJECT && Z_REFCOUNT_P(value) == 1;
    if (!is_new || Z_OBJ_HT_P(value)->free_obj != holder->handlers->free_obj || !may_lead_on(Z_OBJ_P(value))) return;
    zend_string *note = zend_strpprintf(0, "(%s object omitted)", ZSTR_VAL(Z_OBJCE_P(value)->name));
    zval_ptr_dtor(value);
    ZVAL_STR(value, note);
}

static HashTable *snapshot(zend_object *object, zend_prop_purpose purpose) {
    HashTable *values = zend_new_array(0);
    zend_string *name;
    psi_property *property;
    GC_ADDREF(object);
    ZEND_HASH_FOREACH_STR_KEY_PTR(&psi_class_of(object)->properties, name, property) {
        if (purpose == ZEND_PROP_PURPOSE_ARRAY_CAST && !property->is_field) continue;
        if (!psi_can_read(property) || !may_go_deeper(object)) continue;
        zval value;
        psi_read_property(property, object, &value);
        if (purpose == ZEND_PROP_PURPOSE_DEBUG) omit_if_endless(object, &value);
        EG(exception) ? zval_ptr_dtor(&value) : (void) zend_hash_add_new(values, name, &value);
    } ZEND_HASH_FOREACH_END();
    OBJ_RELEASE(object);
    return values;
}

HashTable *psi_properties_for(zend_object *object, zend_prop_purpose purpose) {
    bool is_open = psi_class_of(object)->is_open(object);
    if (!is_open && purpose == ZEND_PROP_PURPOSE_DEBUG) return zend_std_get_properties_for(object, purpose);
    if (purpose != ZEND_PROP_PURPOSE_ARRAY_CAST) return snapshot(object, purpose);
    /* PHP's casts call no hooks, and crash if script code changes their operand, as even a destructor could. */
    bool was_protected = gc_protect(true);
    HashTable *fields = is_open ? snapshot(object, purpose) : zend_new_array(0);
    gc_protect(was_protected);
    return fields;
}

static HashTable *all_values(zend_object *object) { return snapshot(object, ZEND_PROP_PURPOSE_JSON); }

#if PHP_VERSION_ID < 80400
/* Whoever asks in this way never frees the answer, and the object must not hold it: a view in it would keep the object
 * from closing. So only get_object_vars() gets one, which goes when PHP frees that call's argument. */
static HashTable *borrowed_properties(zend_object *object) {
    zend_execute_data *call = EG(current_execute_data);
    zend_function *function = call ? call->func : NULL;
    bool is_asked = function && function->type == ZEND_INTERNAL_FUNCTION && !function->common.scope
        && function->common.function_name && zend_string_equals_literal(function->common.function_name, "get_object_vars");
    zval values, *argument = is_asked ? ZEND_CALL_ARG(call, 1) : NULL;
    if (!argument || Z_TYPE_P(argument) != IS_OBJECT || Z_OBJ_P(argument) != object) return zend_std_get_properties(object);
    ZVAL_ARR(&values, all_values(object));
    ZVAL_ARR(argument, zend_new_pair(argument, &values));
    return Z_ARR(values);
}
#endif

static int compare(zval *left, zval *right) {
    if (Z_TYPE_P(left) != IS_OBJECT || Z_TYPE_P(right) != IS_OBJECT || Z_OBJCE_P(left) != Z_OBJCE_P(right)) return psi_refuse_comparison(left, right);
    zend_object *one = Z_OBJ_P(left), *other = Z_OBJ_P(right);
    if (!psi_class_of(one)->is_open(one) || !psi_class_of(other)->is_open(other)) return ZEND_UNCOMPARABLE;
    zval values[2];
    GC_ADDREF(other);
    ZVAL_ARR(&values[0], all_values(one));
    ZVAL_ARR(&values[1], all_values(other));
    OBJ_RELEASE(other);
    int order = EG(exception) ? ZEND_UNCOMPARABLE : zend_compare(&values[0], &values[1]);
    zval_ptr_dtor(&values[0]);
    zval_ptr_dtor(&values[1]);
    return order;
}

/* The first readable one from the loop's position on. */
static Bucket *reached(zend_object_iterator *loop) {
    HashTable *properties = &psi_class_of(Z_OBJ(loop->data))->properties;
    size_t *position = &((psi_loop *) loop)->position;
    while (*position < properties->nNumUsed && !psi_can_read(Z_PTR(properties->arData[*position].val))) ++*position;
    return *position < properties->nNumUsed ? &properties->arData[*position] : NULL;
}

static int loop_valid(zend_object_iterator *loop) { return reached(loop) ? SUCCESS : FAILURE; }
static void loop_key(zend_object_iterator *loop, zval *key) { ZVAL_INTERNED_STR(key, reached(loop)->key); }

static zval *loop_current(zend_object_iterator *loop) {
    zval value, *current = &((psi_loop *) loop)->current;
    if (!Z_ISUNDEF_P(current)) return current;
    psi_read_property(Z_PTR(reached(loop)->val), Z_OBJ(loop->data), &value);
    ZVAL_COPY_VALUE(current, &value);
    return current;
}

static const zend_object_iterator_funcs loop_functions = {
    psi_loop_free, loop_valid, loop_current, loop_key, psi_loop_next, psi_loop_rewind, NULL, psi_loop_values,
};

static zend_object_iterator *begin_loop(zend_class_entry *class, zval *object, int by_reference) {
    if (!by_reference) return psi_begin_loop(object, &loop_functions);
    zend_string *first = psi_class_of(Z_OBJ_P(object))->properties.arData[0].key;
    zend_throw_error(NULL, "Cannot create reference to property %s::$%s", ZSTR_VAL(class->name), ZSTR_VAL(first));
    return NULL;
}

void psi_install_property_views(psi_class *class) {
    class->handlers.get_properties_for = psi_properties_for;
#if PHP_VERSION_ID < 80400
    class->handlers.get_properties = borrowed_properties;
#endif
    class->entry->get_iterator = begin_loop;
    /* PHP compares what objects store, and a hook alone stores nothing. */
    psi_property *property;
    ZEND_HASH_FOREACH_PTR(&class->properties, property) {
        if (property->is_field) class->handlers.compare = compare;
    } ZEND_HASH_FOREACH_END();
}
