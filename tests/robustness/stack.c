/* Prints how many MiB of the main thread's stack psi would use, once it has touched them all. */
#include "thread_stack.h"
#include <stdio.h>

static void descend(const char *floor) {
    volatile char page[4096];
    page[0] = 0;
    if ((char *) __builtin_frame_address(0) > floor + 4 * sizeof page) descend(floor);
    page[1] = 0;
}

int main(void) {
    struct stack stack = psi_thread_stack();
    descend(stack.end);
    printf("%zu", stack.size >> 20);
}
