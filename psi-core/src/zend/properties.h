/* One property of a handle class. It has no value of its own: each use calls a hook. */
#pragma once
#include "classes.h"

typedef struct {
    zend_property_info *info;
    /* One without a handler is missing. */
    zend_function get, set;
    bool is_field;
} psi_property;

static zend_always_inline bool psi_can_read(const psi_property *property) { return property->get.internal_function.handler; }

static zend_always_inline void psi_read_property(psi_property *property, zend_object *object, zval *result) {
    psi_call_directly(&property->get, object, 0, NULL, NULL, result);
}

void psi_install_property_views(psi_class *class);
