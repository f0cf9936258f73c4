#include "node.h"

#include <stdio.h>
#include <string.h>

#include "tally.h"

static _Thread_local node *watched;

node *node_new(int id) {
    node *self = tally_allocate(sizeof *self);
    self->id = id;
    return self;
}

void node_free(node *self) {
    char line[32];
    snprintf(line, sizeof line, "free %d", self->id);
    if (self->id) tally_print(line);
    tally_free(self);
}

node *node_itself(node *self) { return self; }
struct part *node_part(node *self) { return &self->part; }
void node_label(node *self, const char *label) { self->label = label; }
void node_link(node *self, node *other) {}
void part_set(struct part *self, const char *text) { self->text = text; }

void node_watch(node *self, void (*handler)(void *user), void *user) {
    watched = self;
    self->handler = handler;
    self->user = user;
}

void node_fire(void) {
    watched->handler(watched->user);
    tally_print("back in C");
}

void node_lend(void (*borrow)(node *lent)) { borrow(watched); }
void node_once(void (*step)(int index)) { step(0); }
int node_measure(const char *text) { return strlen(text); }
int node_send(node *self, int descriptor) { return descriptor; }
