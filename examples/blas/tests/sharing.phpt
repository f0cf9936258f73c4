--TEST--
Nothing is copied, and an output must not overlap an input
--FILE--
<?php
require __DIR__ . '/show.inc';

use blas\{Matrix, Vector};

$all = Vector::fromArray([1, 2, 3, 4, 0, 0, 0, 0]);
$square = fn (int $offset) => new Matrix(2, 2, $all->slice($offset, 4));
blas\gemm($square(0), $square(0), $square(4));
show($all->toArray(...));

show(fn () => blas\axpy(1, $all, $all));
show(fn () => blas\axpy(1, $all->slice(0, 4), $all->slice(3, 4)));
show(fn () => blas\axpy(1, $all->slice(3, 4), $all->slice(0, 4)));
show(fn () => blas\gemv($square(0), new Vector(2), $all->slice(3, 2)));
show(fn () => blas\gemv($square(0), $all->slice(4, 2), $all->slice(5, 2)));
show(fn () => blas\gemm($square(0), new Matrix(2, 2), $square(3)));
show(fn () => blas\gemm(new Matrix(2, 2), $square(3), $square(0)));
show($all->toArray(...));

// A matrix keeps its memory alive.
$orphan = $square(4);
unset($all, $square);
show($orphan->values->toArray(...));

[$a, $x, $y] = [new Matrix(1000, 1000), new Vector(1000), new Vector(1000)];
$a->values->fill(2);
$x->fill(3);
$before = memory_get_peak_usage();
blas\gemv($a, $x, $y);
show(fn () => [$y[999], blas\dot($a->values, $a->values), memory_get_peak_usage() - $before < 4000]);
--EXPECT--
[1,2,3,4,7,10,15,22]
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
ValueError: the output must not overlap an input
[1,2,3,4,7,10,15,22]
[7,10,15,22]
[6000,4000000,true]
