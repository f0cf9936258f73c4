/* A PHP extension that keeps the compiler from making frameless calls, for which PHP has no setting. */
#include "php.h"

static PHP_RINIT_FUNCTION(framed) {
    CG(compiler_options) |= ZEND_COMPILE_NO_BUILTINS;
    return SUCCESS;
}

zend_module_entry framed_module_entry = {
    STANDARD_MODULE_HEADER, "framed", NULL, NULL, NULL, PHP_RINIT(framed), NULL, NULL, NULL, STANDARD_MODULE_PROPERTIES,
};

ZEND_GET_MODULE(framed)
