/* An object that says when it is freed, unless its id is 0. */
#pragma once

struct part {
    const char *text;
};

typedef struct node {
    int id;
    const char *label;
    struct part part;
    void (*handler)(void *user);
    void *user;
} node;

node *node_new(int id);
void node_free(node *self);
node *node_itself(node *self);
struct part *node_part(node *self);
/* These keep their pointers. */
void node_label(node *self, const char *label);
void node_link(node *self, node *other);
void part_set(struct part *self, const char *text);
void node_watch(node *self, void (*handler)(void *user), void *user);

/* Both are about the node that this thread has watched last. */
void node_fire(void);
void node_lend(void (*borrow)(node *lent));

void node_once(void (*step)(int index));
int node_measure(const char *text);
/* Gives back the descriptor. */
int node_send(node *self, int descriptor);
