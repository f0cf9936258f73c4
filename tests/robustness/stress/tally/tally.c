#include "tally.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

static long starts;
static int output, errors;
static _Thread_local long live, frames, next;

void tally_start(void) {
    starts++;
    output = dup(1);
    errors = dup(2);
    if (getenv("TALLY_TRACE")) tally_print("start");
}

void tally_stop(void) {
    if (getenv("TALLY_TRACE")) tally_print("stop");
    if (live || frames) dprintf(errors, "C is left with %ld allocations and %ld frames\n", live, frames);
    close(output);
    close(errors);
}

void tally_print(const char *line) { dprintf(output, "%s\n", line); }

void tally_note(const char *event, const char *subject) {
    FILE *notes = fopen(getenv("TALLY_NOTES"), "a");
    fprintf(notes, "%d %p %s %s\n", getpid(), (void *) &live, event, subject);
    fclose(notes);
}

long tally_starts(void) { return starts; }
long tally_live(void) { return live; }
long tally_frames(void) { return frames; }
long tally_next(void) { return next++; }

size_t tally_heap(void) {
#ifdef __GLIBC__
    return mallinfo2().uordblks;
#else
    return 0;
#endif
}

void tally_hurry(void) {
    struct itimerval timer;
    getitimer(ITIMER_PROF, &timer);
    if (timerisset(&timer.it_value)) setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_usec = 1}, NULL);
}

void *tally_allocate(size_t size) {
    live++;
    return calloc(1, size);
}

char *tally_copy(const char *text) { return text ? strcpy(tally_allocate(strlen(text) + 1), text) : NULL; }

void tally_free(void *memory) {
    if (!memory || live-- == 0) abort();
    free(memory);
}

void tally_enter(void) { frames++; }
void tally_leave(void) { frames--; }
