#include "pool.h"

#include <stdlib.h>

#include "tally.h"

struct ear {
    pool_listener listener;
    void *user;
};

struct pool {
    char *name;
    const char *farewell;
    pool *parents[2];
    int children;
    struct ear ear;
};

static _Thread_local struct ear latest;

static int tell(struct ear ear, const char *event) {
    tally_enter();
    int answer = ear.listener ? ear.listener(ear.user, event) : 0;
    tally_leave();
    return answer;
}

pool *pool_new(const char *name, pool *parent, pool *other_parent) {
    pool *self = tally_allocate(sizeof *self);
    *self = (pool){.name = tally_copy(name), .parents = {parent, other_parent}};
    for (int i = 0; i < 2; i++) {
        if (self->parents[i]) self->parents[i]->children++;
    }
    return self;
}

void pool_close(pool *self) {
    if (self->children) abort();
    tell(self->ear, "closing");
    if (self->farewell) tally_print(self->farewell);
    for (int i = 0; i < 2; i++) {
        if (self->parents[i]) self->parents[i]->children--;
    }
    tally_free(self->name);
    tally_free(self);
}

void pool_rename(pool *self, const char *name) {
    char *old = self->name;
    self->name = tally_copy(name);
    tally_free(old);
}

const char *pool_name_of_chosen(pool *(*choose)(void)) {
    pool *chosen = choose();
    return chosen ? chosen->name : NULL;
}

void pool_name_twice(const pool *self, const char **once, const char **again) { *once = *again = self->name; }
const char *pool_name(const pool *self) { return self->name; }
pool *pool_itself(pool *self) { return self; }
void pool_set_farewell(pool *self, const char *farewell) { self->farewell = farewell; }
void pool_listen(pool *self, pool_listener listener, void *user) { latest = self->ear = (struct ear){listener, user}; }
int pool_emit(pool *self, const char *event) { return tell(self->ear, event); }
int pool_broadcast(const char *event) { return tell(latest, event); }

void pool_broadcast_and_free(char *text) {
    pool_broadcast(text);
    tally_free(text);
}

const char *pool_visit(const struct visit *visit) { return pool_name(visit->where); }
