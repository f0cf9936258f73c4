/* One pointer for each of PHP's threads, which is ended with it. api.rs documents each function. */
#include "php.h"

static void (*end_data)(void *);

static void end_thread(void *data) { end_data(*(void **) data); }

#ifdef ZTS
static ts_rsrc_id resource;

static void start_thread(void *data) { *(void **) data = NULL; }

void psi_start_threads(void (*end)(void *)) {
    end_data = end;
    ts_allocate_id(&resource, sizeof(void *), start_thread, end_thread);
}

void **psi_thread_data(void) { return TSRMG_BULK(resource, void **); }
void psi_end_threads(void) { ts_free_id(resource); }
#else
static void *only_data;

void psi_start_threads(void (*end)(void *)) {
    end_data = end;
    only_data = NULL;
}

void **psi_thread_data(void) { return &only_data; }
void psi_end_threads(void) { end_thread(&only_data); }
#endif
