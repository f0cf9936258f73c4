/* Rust has no long double, so its bytes travel in a struct. long_double.rs documents each function. */
#include <stdint.h>
#include <string.h>

typedef struct { uint64_t bits[2]; } psi_long_double;

static psi_long_double packed(long double value) {
    psi_long_double bytes = {0};
    memcpy(&bytes, &value, sizeof value);
    return bytes;
}

static long double unpacked(psi_long_double bytes) {
    long double value;
    memcpy(&value, &bytes, sizeof value);
    return value;
}

psi_long_double psi_long_double_load(const void *address) {
    psi_long_double bytes = {0};
    memcpy(&bytes, address, sizeof(long double));
    return bytes;
}

void psi_long_double_store(void *address, psi_long_double value) { memcpy(address, &value, sizeof(long double)); }
psi_long_double psi_long_double_from_double(double value) { return packed(value); }
psi_long_double psi_long_double_from_integer(__int128 value) { return packed(value); }
double psi_long_double_to_double(psi_long_double value) { return unpacked(value); }
__int128 psi_long_double_to_integer(psi_long_double value) { return unpacked(value); }

psi_long_double psi_long_double_compute(psi_long_double left, char operator, psi_long_double right) {
    long double a = unpacked(left), b = unpacked(right);
    return packed(operator == '+' ? a + b : operator == '-' ? a - b : operator == '*' ? a * b : a / b);
}

int psi_long_double_compare(psi_long_double left, psi_long_double right) {
    long double a = unpacked(left), b = unpacked(right);
    return a < b ? -1 : a == b ? 0 : a > b ? 1 : 2;
}
