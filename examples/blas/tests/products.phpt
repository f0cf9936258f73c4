--TEST--
Products of vectors and matrices
--FILE--
<?php
require __DIR__ . '/show.inc';

use blas\{Matrix, Transpose, Vector};

[$x, $y] = [Vector::fromArray([1, 2, 3]), Vector::fromArray([4, 5, 6])];
show(fn () => [blas\dot($x, $y), blas\dot($x, $x)]);
blas\axpy(2, $x, $y);
show($y->toArray(...));

$a = new Matrix(2, 3, Vector::fromArray([1, 2, 3, 4, 5, 6]));
$pair = new Vector(2);
blas\gemv($a, $x, $pair);
show($pair->toArray(...));
blas\gemv($a, $pair, $y, alpha: 0.5, beta: -1, transpose: Transpose::Trans);
show($y->toArray(...));

$c = new Matrix(2, 2);
blas\gemm($a, $a, $c, transposeB: Transpose::Trans);
show(fn () => [$c->rows, $c->columns, $c->values->toArray()]);
blas\gemm($a, $a, $c, alpha: 2, beta: 1, transposeB: Transpose::Trans);
show($c->values->toArray(...));

// Every case of the enum, against plain PHP.
function operand(int $rows, int $columns, Transpose $how): Matrix
{
    $flips = $how === Transpose::Trans || $how === Transpose::ConjTrans;
    $matrix = $flips ? new Matrix($columns, $rows) : new Matrix($rows, $columns);
    for ($row = 0; $row < $rows; $row++) {
        for ($column = 0; $column < $columns; $column++) {
            $matrix->values[$flips ? $column * $rows + $row : $row * $columns + $column] = 10 * $row + $column;
        }
    }
    return $matrix;
}
$cell = fn ($row, $column) => array_sum(array_map(fn ($k) => (10 * $row + $k) * (10 * $k + $column), [0, 1, 2]));
$expected = array_map(fn ($at) => $cell(intdiv($at, 4), $at % 4), range(0, 7));
foreach (Transpose::cases() as $left) {
    blas\gemv(operand(2, 3, $left), $x, $pair, transpose: $left);
    $agrees = $pair->toArray() == [8, 68];
    foreach (Transpose::cases() as $right) {
        blas\gemm(operand(2, 3, $left), operand(3, 4, $right), $c = new Matrix(2, 4), 1, 0, $left, $right);
        $agrees = $agrees && $c->values->toArray() == $expected;
    }
    echo $left->name, $agrees ? " agrees\n" : " differs\n";
}
--EXPECT--
[32,14]
[6,9,12]
[14,32]
[65,85,105]
[2,2,[14,32,32,77]]
[42,96,96,231]
NoTrans agrees
Trans agrees
ConjTrans agrees
ConjNoTrans agrees
