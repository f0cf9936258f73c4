--TEST--
__LINE__ and its kin tell of the file
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([0, 1, 702, 703, 0], fn () => [apart\ZERO, apart\ONE, apart\TWO, apart\THREE, apart\ZERO_AGAIN]);
gives([16, 17, 19], fn () => [apart\LINE, apart\HERE, apart\line()]);
gives(['apart/c.psi', 'apart/parts/common.psi', 'apart/a.psi', 1], fn () => [apart\FILE, apart\INCLUDED, apart\BASE, apart\LEVEL]);
gives([2, 1000, 'src/lib.rs', 5], fn () => [strict\SPREAD, strict\VERSION, strict\FILE, strict\first_version()]);
echo "done";
--EXPECT--
done
