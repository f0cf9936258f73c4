/* What the loops over a vector and over an object's properties share. */
#include "classes.h"

zend_object_iterator *psi_begin_loop(zval *object, const zend_object_iterator_funcs *functions) {
    psi_loop *loop = emalloc(sizeof *loop);
    zend_iterator_init(&loop->base);
    loop->base.funcs = functions;
    ZVAL_OBJ_COPY(&loop->base.data, Z_OBJ_P(object));
    loop->position = 0;
    ZVAL_UNDEF(&loop->current);
    return &loop->base;
}

static zend_always_inline void move_to(psi_loop *loop, size_t position) {
    zval old = loop->current;
    ZVAL_UNDEF(&loop->current);
    loop->position = position;
    if (Z_REFCOUNTED(old)) zval_ptr_dtor(&old);
}

void psi_loop_next(zend_object_iterator *loop) { move_to((psi_loop *) loop, ((psi_loop *) loop)->position + 1); }
void psi_loop_rewind(zend_object_iterator *loop) { move_to((psi_loop *) loop, 0); }

void psi_loop_free(zend_object_iterator *loop) {
    psi_loop_rewind(loop);
    zval_ptr_dtor(&loop->data);
}

HashTable *psi_loop_values(zend_object_iterator *loop, zval **table, int *count) {
    zend_get_gc_buffer *buffer = zend_get_gc_buffer_create();
    zend_get_gc_buffer_add_zval(buffer, &loop->data);
    zend_get_gc_buffer_add_zval(buffer, &((psi_loop *) loop)->current);
    zend_get_gc_buffer_use(buffer, table, count);
    return NULL;
}
