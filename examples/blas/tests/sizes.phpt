--TEST--
Sizes that do not fit throw, and empty ones work
--INI--
memory_limit=32M
--FILE--
<?php
require __DIR__ . '/show.inc';

use blas\{Matrix, Transpose, Vector};

show(fn () => new Vector(-1));
show(fn () => new Matrix(-2, -3, new Vector(6)));
show(fn () => new Matrix(1 << 32, 1 << 32, new Vector(0)));
show(fn () => new Matrix(1 << 16, 1 << 16));
show(fn () => new Matrix(PHP_INT_MAX, 0));
show(fn () => new Matrix(2, 3, new Vector(5)));

$a = new Matrix(2, 3);
show(fn () => $a->rows = 9);
show(fn () => $a->values = new Vector(1));
show(fn () => blas\dot(new Vector(2), new Vector(3)));
show(fn () => blas\axpy(1, new Vector(3), new Vector(2)));
show(fn () => blas\gemv($a, new Vector(2), new Vector(2)));
show(fn () => blas\gemv($a, new Vector(2), new Vector(2), transpose: Transpose::Trans));
show(fn () => blas\gemm($a, $a, new Matrix(2, 3)));
show(fn () => blas\gemm($a, new Matrix(3, 4), new Matrix(4, 2)));

// An empty sum is 0, so only $beta counts.
$none = new Vector(0);
show(fn () => [blas\dot($none, $none), blas\axpy(1, $none, $none), blas\gemv(new Matrix(0, 2), new Vector(2), $none)]);
$y = Vector::fromArray([1, 2]);
blas\gemv(new Matrix(2, 0), $none, $y, beta: 3);
show($y->toArray(...));
blas\gemm(new Matrix(2, 0), new Matrix(0, 1), new Matrix(2, 1, $y), beta: 2);
show($y->toArray(...));
$y->fill(NAN);
blas\gemv(new Matrix(2, 0), $none, $y);
show($y->toArray(...));
show(fn () => [blas\gemm(new Matrix(0, 2), $a, new Matrix(0, 3)), blas\gemm($a, new Matrix(3, 0), new Matrix(2, 0))]);
--EXPECTF--
ValueError: %s
ValueError: a dimension must not be negative
ValueError: the matrix is too large for BLAS
ValueError: the matrix is too large for BLAS
ValueError: the matrix is too large for BLAS
ValueError: $values must have 6 elements, not 5
Error: %s blas\Matrix::$rows%S
Error: %s blas\Matrix::$values%S
ValueError: $y must have 2 elements, not 3
ValueError: $y must have 3 elements, not 2
ValueError: $x must have 3 elements, not 2
ValueError: $y must have 3 elements, not 2
ValueError: cannot multiply 2x3 by 2x3
ValueError: $c must be 2x4, not 4x2
[0,null,null]
[3,6]
[6,12]
[0,0]
[null,null]
