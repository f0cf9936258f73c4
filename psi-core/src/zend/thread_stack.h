/* The running thread's stack, on Linux. It needs nothing of PHP, so that it can be tested with any libc. */
#pragma once
#include <pthread.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

/* It grows down towards `end`, which is NULL if that is unknown. */
struct stack { char *end; size_t size; };

static inline struct stack psi_thread_stack(void) {
    struct stack stack = {0};
    pthread_attr_t attributes;
    if (pthread_getattr_np(pthread_self(), &attributes) != 0) return stack;
    pthread_attr_getstack(&attributes, (void **) &stack.end, &stack.size);
    pthread_attr_destroy(&attributes);
#if !defined(__GLIBC__)
    /* Of the main thread's, musl reports only what has been used so far. */
    struct rlimit limit;
    if (getpid() == syscall(SYS_gettid) && getrlimit(RLIMIT_STACK, &limit) == 0) {
        size_t size = limit.rlim_cur == RLIM_INFINITY ? (size_t) 1 << 30 : limit.rlim_cur;
        /* The arguments and the environment lie above it, and may take a quarter. */
        size -= size / 4;
        if (size > stack.size) stack = (struct stack) {stack.end + stack.size - size, size};
    }
#endif
    return stack;
}
