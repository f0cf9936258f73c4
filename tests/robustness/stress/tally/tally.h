/* Counts, for each thread, what is allocated and which frames are open, so that a missed free or a jump over C shows. */
#pragma once
#include <stddef.h>

void tally_start(void);
/* Complains on standard error of anything that is left. */
void tally_stop(void);
/* It works even after PHP has closed standard output. */
void tally_print(const char *line);
/* Appends a line to the file that TALLY_NOTES names: the process, the thread, the event and its subject. */
void tally_note(const char *event, const char *subject);
long tally_starts(void);
long tally_live(void);
long tally_frames(void);
/* 0, then 1, and so on. */
long tally_next(void);
/* The bytes in use on malloc's heap. */
size_t tally_heap(void);
/* Makes a running set_time_limit expire now, where it is an interval timer. */
void tally_hurry(void);

void *tally_allocate(size_t size);
char *tally_copy(const char *text);
void tally_free(void *memory);
void tally_enter(void);
void tally_leave(void);
