/* Functions that allocate their results, call back, or both. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

/* The sum of the steps, in decimal. The caller frees it. */
char *work_sum(int count, int (*step)(int index));
/* Calls the step of the running work_sum once more. */
int work_again(void);
/* The caller frees the results of these three. */
char *work_filled(size_t size);
char *work_joined(const char *const *words, size_t count);
char *work_split(const char *text, char **tail);

/* A ring of one, which is freed when the borrower returns. */
typedef struct link_in_ring ring;
void work_lend(void (*borrow)(ring *lent));
ring *ring_next(ring *self);
int ring_value(ring *self);

struct record {
    int id;
    const char *name;
    short pair[2];
};

struct record work_echo(struct record record);
int work_add(short left, short right);
double work_scale(double value, bool negate);
void work_reverse(char *to, const char *from, size_t length);
long work_total(const int *numbers, size_t count);
void work_add_to(const int *numbers, size_t count, long *total);
void work_double(long *number);
