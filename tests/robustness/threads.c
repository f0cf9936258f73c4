/* A PHP extension that serves requests on threads, as a threaded web server does. */
#include "php.h"
#include "SAPI.h"
#include "php_main.h"
#include <pthread.h>

typedef struct {
    pthread_t thread;
    const char *script;
    zend_long requests;
    FILE *log;
} worker;

static pthread_barrier_t all_at_once;
static _Thread_local FILE *own_log;

static size_t write_to_own_log(const char *bytes, size_t length) { return fwrite(bytes, 1, length, own_log); }

static void *serve(void *argument) {
    worker *self = argument;
    own_log = self->log;
    ts_resource(0);
    for (zend_long request = 0; request < self->requests; request++) {
        pthread_barrier_wait(&all_at_once);
        if (php_request_startup() == FAILURE) abort();
        zend_file_handle file;
        zend_stream_init_filename(&file, self->script);
        php_execute_script(&file);
        zend_destroy_file_handle(&file);
        php_request_shutdown(NULL);
    }
    ts_free_thread();
    return NULL;
}

/* run_in_threads(string $script, int $requests, array $logs): one thread for each log, which gets its output. */
static PHP_FUNCTION(run_in_threads) {
    zend_string *script;
    zend_long requests;
    zend_array *logs;
    if (zend_parse_parameters(ZEND_NUM_ARGS(), "Plh", &script, &requests, &logs) == FAILURE) RETURN_THROWS();

    uint32_t count = zend_hash_num_elements(logs);
    worker workers[count];
    size_t (*own_write)(const char *, size_t) = sapi_module.ub_write;
    sapi_module.ub_write = write_to_own_log;
    pthread_barrier_init(&all_at_once, NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        FILE *log = fopen(Z_STRVAL_P(zend_hash_index_find(logs, i)), "w");
        workers[i] = (worker){.script = ZSTR_VAL(script), .requests = requests, .log = log};
        if (!log || pthread_create(&workers[i].thread, NULL, serve, &workers[i]) != 0) abort();
    }
    for (uint32_t i = 0; i < count; i++) {
        pthread_join(workers[i].thread, NULL);
        fclose(workers[i].log);
    }
    sapi_module.ub_write = own_write;
}

ZEND_BEGIN_ARG_INFO(three_arguments, 0)
    ZEND_ARG_INFO(0, script)
    ZEND_ARG_INFO(0, requests)
    ZEND_ARG_INFO(0, logs)
ZEND_END_ARG_INFO()

static const zend_function_entry functions[] = {PHP_FE(run_in_threads, three_arguments) PHP_FE_END};

zend_module_entry threads_module_entry = {
    STANDARD_MODULE_HEADER, "threads", functions, NULL, NULL, NULL, NULL, NULL, NULL, STANDARD_MODULE_PROPERTIES,
};

ZEND_GET_MODULE(threads)
