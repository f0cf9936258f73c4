/* An object with parents and a listener. Closing one before its children aborts. */
#pragma once

typedef struct pool pool;
typedef int (*pool_listener)(void *user, const char *event);

/* Either parent may be NULL. */
pool *pool_new(const char *name, pool *parent, pool *other_parent);
/* Emits "closing", and prints the farewell. */
void pool_close(pool *self);
const char *pool_name(const pool *self);
void pool_name_twice(const pool *self, const char **once, const char **again);
void pool_rename(pool *self, const char *name);
const char *pool_name_of_chosen(pool *(*choose)(void));
pool *pool_itself(pool *self);
/* It keeps the pointer. */
void pool_set_farewell(pool *self, const char *farewell);

void pool_listen(pool *self, pool_listener listener, void *user);
int pool_emit(pool *self, const char *event);
/* Calls the listener that this thread set last, even if its pool is gone. */
int pool_broadcast(const char *event);
/* Broadcasts the text, and frees it. */
void pool_broadcast_and_free(char *text);

struct visit {
    pool *where;
    const char *who;
};

/* The name of the pool. */
const char *pool_visit(const struct visit *visit);
