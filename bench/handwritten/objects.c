/* The meters of yard.h, and a vector, as php-src writes its own classes. */
#include "php.h"
#include "yard.h"
#include "ext/spl/spl_exceptions.h"
#include "zend_exceptions.h"
#include "zend_interfaces.h"

#define OUTER(type, object) ((type *)((char *)(object) - XtOffsetOf(type, std)))

typedef struct { yard_meter *meter; zval listener; zend_fcall_info_cache cache; zend_object std; } meter_object;
typedef struct { zval meter, current; zend_long left, key; zend_object std; } readings_object;
typedef struct { double *elements; zend_long count; zend_object std; } vector_object;

static zend_class_entry *readings_class;
static zend_object_handlers meter_handlers, readings_handlers, vector_handlers;

static zend_always_inline yard_meter *open_meter(zend_object *object) {
    yard_meter *meter = OUTER(meter_object, object)->meter;
    if (UNEXPECTED(!meter)) zend_throw_error(NULL, "the meter is closed");
    return meter;
}

/* Defines `number`, the method's one argument, and `meter`. */
#define INT32_AND_METER \
    zend_long number; \
    ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(number) ZEND_PARSE_PARAMETERS_END(); \
    if (UNEXPECTED(ZEND_LONG_EXCEEDS_INT(number))) return zend_argument_value_error(1, "is out of range"); \
    yard_meter *meter = open_meter(Z_OBJ_P(ZEND_THIS)); \
    if (UNEXPECTED(!meter)) RETURN_THROWS()

static ZEND_METHOD(Meter, __construct) {
    ZEND_PARSE_PARAMETERS_NONE();
    meter_object *object = OUTER(meter_object, Z_OBJ_P(ZEND_THIS));
    if (object->meter) return zend_throw_error(NULL, "the meter is made already");
    object->meter = yard_meter_new();
    open_meter(&object->std);
}

static ZEND_METHOD(Meter, add) {
    INT32_AND_METER;
    RETURN_LONG(yard_meter_add(meter, number));
}

static ZEND_METHOD(Meter, fire) {
    INT32_AND_METER;
    RETURN_LONG(yard_meter_fire(meter, number));
}

static int32_t call_listener(void *data, int32_t index) {
    meter_object *object = data;
    zval argument, result;
    ZVAL_LONG(&argument, index);
    zend_fcall_info call = {
        .size = sizeof call, .function_name = object->listener, .retval = &result, .params = &argument, .param_count = 1,
    };
    if (zend_call_function(&call, &object->cache) != SUCCESS || EG(exception)) return 0;
    zend_long value = zval_get_long(&result);
    zval_ptr_dtor(&result);
    return value;
}

static ZEND_METHOD(Meter, listen) {
    meter_object *object = OUTER(meter_object, Z_OBJ_P(ZEND_THIS));
    zend_fcall_info call;
    ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_FUNC(call, object->cache) ZEND_PARSE_PARAMETERS_END();
    if (!open_meter(&object->std)) RETURN_THROWS();
    zval_ptr_dtor(&object->listener);
    ZVAL_COPY(&object->listener, &call.function_name);
    yard_meter_listen(object->meter, call_listener, object);
}

static ZEND_METHOD(Meter, readings) {
    INT32_AND_METER;
    object_init_ex(return_value, readings_class);
    readings_object *readings = OUTER(readings_object, Z_OBJ_P(return_value));
    ZVAL_OBJ_COPY(&readings->meter, Z_OBJ_P(ZEND_THIS));
    readings->left = number;
    readings->key = -1;
}

static zval *read_meter_property(zend_object *object, zend_string *name, int purpose, void **cache, zval *result) {
    if (!zend_string_equals_literal(name, "total")) return zend_std_read_property(object, name, purpose, cache, result);
    yard_meter *meter = open_meter(object);
    if (UNEXPECTED(!meter)) return &EG(uninitialized_zval);
    ZVAL_LONG(result, yard_meter_total(meter));
    return result;
}

static void free_meter(zend_object *object) {
    yard_meter_free(OUTER(meter_object, object)->meter);
    zval_ptr_dtor(&OUTER(meter_object, object)->listener);
    zend_object_std_dtor(object);
}

static readings_object *readings_of(zend_object_iterator *loop) { return OUTER(readings_object, Z_OBJ(loop->data)); }
static void free_loop(zend_object_iterator *loop) { zval_ptr_dtor(&loop->data); }
static int has_reading(zend_object_iterator *loop) { return readings_of(loop)->left >= 0 ? SUCCESS : FAILURE; }
static zval *current_reading(zend_object_iterator *loop) { return &readings_of(loop)->current; }
static void key_of_reading(zend_object_iterator *loop, zval *key) { ZVAL_LONG(key, readings_of(loop)->key); }

static void next_reading(zend_object_iterator *loop) {
    readings_object *readings = readings_of(loop);
    yard_meter *meter = readings->left-- > 0 ? open_meter(Z_OBJ(readings->meter)) : NULL;
    if (!meter) return;
    readings->key++;
    ZVAL_LONG(&readings->current, yard_meter_add(meter, 1));
}

static zend_object_iterator *begin_readings(zend_class_entry *class, zval *object, int by_reference) {
    static const zend_object_iterator_funcs functions = {
        free_loop, has_reading, current_reading, key_of_reading, next_reading, next_reading,
    };
    zend_object_iterator *loop = emalloc(sizeof *loop);
    zend_iterator_init(loop);
    loop->funcs = &functions;
    ZVAL_OBJ_COPY(&loop->data, Z_OBJ_P(object));
    return loop;
}

static void free_readings(zend_object *object) {
    zval_ptr_dtor(&OUTER(readings_object, object)->meter);
    zend_object_std_dtor(object);
}

static ZEND_METHOD(Vector, __construct) {
    vector_object *vector = OUTER(vector_object, Z_OBJ_P(ZEND_THIS));
    zend_long count;
    ZEND_PARSE_PARAMETERS_START(1, 1) Z_PARAM_LONG(count) ZEND_PARSE_PARAMETERS_END();
    if (count < 0 || vector->elements) return zend_argument_value_error(1, "is out of range");
    vector->elements = ecalloc(count, sizeof(double));
    vector->count = count;
}

static zval *read_element(zend_object *object, zval *offset, int purpose, zval *result) {
    vector_object *vector = OUTER(vector_object, object);
    if (UNEXPECTED(!offset || Z_TYPE_P(offset) != IS_LONG || (zend_ulong) Z_LVAL_P(offset) >= (zend_ulong) vector->count)) {
        zend_throw_exception(spl_ce_OutOfRangeException, "no such element", 0);
        return NULL;
    }
    ZVAL_DOUBLE(result, vector->elements[Z_LVAL_P(offset)]);
    return result;
}

static void free_vector(zend_object *object) {
    if (OUTER(vector_object, object)->elements) efree(OUTER(vector_object, object)->elements);
    zend_object_std_dtor(object);
}

ZEND_BEGIN_ARG_INFO_EX(nothing, 0, 0, 0) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_INFO_EX(number, 0, 0, 1) ZEND_ARG_TYPE_INFO(0, number, IS_LONG, 0) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(number_to_number, 0, 1, IS_LONG, 0) ZEND_ARG_TYPE_INFO(0, number, IS_LONG, 0) ZEND_END_ARG_INFO()
ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(listener, 0, 1, IS_VOID, 0) ZEND_ARG_TYPE_INFO(0, listener, IS_CALLABLE, 0) ZEND_END_ARG_INFO()

static const zend_function_entry meter_methods[] = {
    ZEND_ME(Meter, __construct, nothing, ZEND_ACC_PUBLIC)
    ZEND_ME(Meter, add, number_to_number, ZEND_ACC_PUBLIC)
    ZEND_ME(Meter, fire, number_to_number, ZEND_ACC_PUBLIC)
    ZEND_ME(Meter, listen, listener, ZEND_ACC_PUBLIC)
    ZEND_ME(Meter, readings, number, ZEND_ACC_PUBLIC)
    ZEND_FE_END
};
static const zend_function_entry vector_methods[] = { ZEND_ME(Vector, __construct, number, ZEND_ACC_PUBLIC) ZEND_FE_END };

/* Defines register_NAME, for a final class whose objects are a NAME_object. */
#define CLASS(name, php_name, methods) \
    static zend_object *create_##name(zend_class_entry *class) { \
        name##_object *object = zend_object_alloc(sizeof *object, class); \
        zend_object_std_init(&object->std, class); \
        object->std.handlers = &name##_handlers; \
        return &object->std; \
    } \
    static zend_class_entry *register_##name(void) { \
        zend_class_entry template; \
        INIT_NS_CLASS_ENTRY(template, "hand", php_name, methods); \
        zend_class_entry *class = zend_register_internal_class(&template); \
        class->create_object = create_##name; \
        class->ce_flags |= ZEND_ACC_FINAL; \
        name##_handlers = std_object_handlers; \
        name##_handlers.offset = XtOffsetOf(name##_object, std); \
        name##_handlers.free_obj = free_##name; \
        name##_handlers.clone_obj = NULL; \
        return class; \
    }

CLASS(meter, "Meter", meter_methods)
CLASS(readings, "Readings", NULL)
CLASS(vector, "Vector", vector_methods)

static PHP_MINIT_FUNCTION(objects) {
    register_meter();
    meter_handlers.read_property = read_meter_property;
    readings_class = register_readings();
    readings_class->get_iterator = begin_readings;
    register_vector();
    vector_handlers.read_dimension = read_element;
    return SUCCESS;
}

zend_module_entry objects_module_entry = {
    STANDARD_MODULE_HEADER, "objects", NULL, PHP_MINIT(objects), NULL, NULL, NULL, NULL, "1", STANDARD_MODULE_PROPERTIES
};
ZEND_GET_MODULE(objects)
