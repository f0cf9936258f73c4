// Usage: blas axpy|dot LENGTH CALLS
#include "floor.h"
#include <cblas.h>

int main(int argc, char **argv) {
    CHECK(argc == 4);
    bool is_axpy = strcmp(argv[1], "axpy") == 0;
    int length = atoi(argv[2]), calls = atoi(argv[3]);
    double *x = aligned_alloc(64, length * sizeof *x), *y = aligned_alloc(64, length * sizeof *y);
    CHECK(x && y);
    for (int at = 0; at < length; at++) x[at] = at % 8;
    while (is_round_wanted()) {
        for (int at = 0; at < length; at++) y[at] = 1;
        double dot = 0;
        long long started = start();
        if (is_axpy) for (int call = 0; call < calls; call++) cblas_daxpy(length, 0.5, x, 1, y, 1);
        else for (int call = 0; call < calls; call++) dot = cblas_ddot(length, x, 1, y, 1);
        stop(started);
        printf("%.2f\n", is_axpy ? cblas_ddot(length, x, 1, y, 1) : dot);
    }
}
