--TEST--
OpenBLAS's threads work on both sides of a fork
--EXTENSIONS--
pcntl
--FILE--
<?php
// Large enough for OpenBLAS to use its threads.
function square(): float
{
    [$a, $c] = [new blas\Matrix(150, 150), new blas\Matrix(150, 150)];
    $a->values->fill(1);
    blas\gemm($a, $a, $c);
    return $c->values[0];
}

echo 'before ', square(), "\n";
if (pcntl_fork() === 0) {
    exit('child ' . square() . "\n");
}
pcntl_wait($status);
echo 'parent ', square(), ", status $status\n";
--EXPECT--
before 150
child 150
parent 150, status 0
