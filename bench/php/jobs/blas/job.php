<?php
// Calls on two vectors. `x` repeats 0 to 7 and `y` starts as ones, so that x · y is exact in any order of adding.

/** @param 'axpy'|'dot' $routine */
function blas_job(string $routine, int $length, int $calls): Job
{
    [$x, $y] = [str_repeat(pack('d*', ...range(0, 7)), $length / 8), str_repeat(pack('d', 1), $length)];
    [$sum, $sum_of_squares] = [28.0 * $length / 8, 140.0 * $length / 8];
    $expected = $routine === 'dot' ? $sum : $sum + 0.5 * $calls * $sum_of_squares;
    return new Job(
        sides: [
            'psi' => blas_with_psi($routine, $calls, $x, $y),
            'FFI' => extension_loaded('ffi') ? blas_with_ffi($routine, $calls, $x, $y) : null,
        ],
        expected: $expected,
        floors: ['floor' => ['blas', $routine, $length, $calls]],
        checksum: sprintf('%.2f', $expected),
        seconds: 2,
    );
}

/** @return Closure(Meter): float */
function blas_with_psi(string $routine, int $calls, string $x_bytes, string $y_bytes): Closure
{
    [$x, $y] = [blas\Vector::fromBytes($x_bytes), blas\Vector::fromBytes($y_bytes)];
    return match ($routine) {
        'axpy' => function (Meter $meter) use ($calls, $x, $y): float {
            $y->fill(1.0);
            $meter->start();
            for ($call = 0; $call < $calls; $call++) {
                blas\axpy(0.5, $x, $y);
            }
            $meter->stop();
            return blas\dot($x, $y);
        },
        'dot' => function (Meter $meter) use ($calls, $x, $y): float {
            $y->fill(1.0);
            $meter->start();
            for ($call = 0; $call < $calls; $call++) {
                $dot = blas\dot($x, $y);
            }
            $meter->stop();
            return $dot;
        },
    };
}

/** @return Closure(Meter): float */
function blas_with_ffi(string $routine, int $calls, string $x_bytes, string $y_bytes): Closure
{
    $c = FFI::cdef('
        double *aligned_alloc(size_t, size_t);
        void cblas_daxpy(int, double, const double *, int, double *, int);
        double cblas_ddot(int, const double *, int, const double *, int);
    ', 'libopenblas.so');
    // Aligned as the other sides' vectors are. They last until the process ends.
    [$size, $length] = [strlen($x_bytes), intdiv(strlen($x_bytes), 8)];
    [$x, $y] = [$c->aligned_alloc(64, $size), $c->aligned_alloc(64, $size)];
    FFI::memcpy($x, $x_bytes, $size);
    return match ($routine) {
        'axpy' => function (Meter $meter) use ($c, $calls, $length, $x, $y, $y_bytes): float {
            FFI::memcpy($y, $y_bytes, strlen($y_bytes));
            $meter->start();
            for ($call = 0; $call < $calls; $call++) {
                $c->cblas_daxpy($length, 0.5, $x, 1, $y, 1);
            }
            $meter->stop();
            return $c->cblas_ddot($length, $x, 1, $y, 1);
        },
        'dot' => function (Meter $meter) use ($c, $calls, $length, $x, $y, $y_bytes): float {
            FFI::memcpy($y, $y_bytes, strlen($y_bytes));
            $meter->start();
            for ($call = 0; $call < $calls; $call++) {
                $dot = $c->cblas_ddot($length, $x, 1, $y, 1);
            }
            $meter->stop();
            return $dot;
        },
    };
}
