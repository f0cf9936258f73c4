#include "work.h"

#include <stdio.h>
#include <string.h>

#include "tally.h"

static _Thread_local int (*running_step)(int);

char *work_sum(int count, int (*step)(int index)) {
    char *text = tally_allocate(24);
    long sum = 0;
    running_step = step;
    tally_enter();
    for (int index = 0; index < count; index++) sum += step(index);
    tally_leave();
    sprintf(text, "%ld", sum);
    return text;
}

int work_again(void) { return running_step(-1); }

char *work_filled(size_t size) { return memset(tally_allocate(size + 1), 'x', size); }

char *work_joined(const char *const *words, size_t count) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++) size += strlen(words[i]);
    char *joined = tally_allocate(size);
    for (size_t i = 0; i < count; i++) strcat(joined, words[i]);
    return joined;
}

char *work_split(const char *text, char **tail) {
    char *head = tally_copy(text);
    size_t half = strlen(text) / 2;
    *tail = tally_copy(text + half);
    head[half] = 0;
    return head;
}

struct link_in_ring {
    ring *next;
    int value;
};

void work_lend(void (*borrow)(ring *lent)) {
    ring *lent = tally_allocate(sizeof *lent);
    *lent = (ring){lent, 7};
    tally_enter();
    borrow(lent);
    tally_leave();
    tally_free(lent);
}

ring *ring_next(ring *self) { return self->next; }
int ring_value(ring *self) { return self->value; }

struct record work_echo(struct record record) { return record; }
int work_add(short left, short right) { return left + right; }
double work_scale(double value, bool negate) { return value * (negate ? -2 : 2); }

void work_reverse(char *to, const char *from, size_t length) {
    for (size_t i = 0; i < length; i++) to[i] = from[length - 1 - i];
}

long work_total(const int *numbers, size_t count) {
    long total = 0;
    while (count--) total += numbers[count];
    return total;
}

void work_add_to(const int *numbers, size_t count, long *total) { *total += work_total(numbers, count); }
void work_double(long *number) { *number = (unsigned long) *number * 2; }
