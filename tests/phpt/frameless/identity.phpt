--TEST--
Functions with identical code keep their own names
--FILE--
<?php
require __DIR__ . '/../checks.inc';

throws(ValueError::class, 'engine\twin(): Argument #1', fn () => engine\twin(1000));
throws(ValueError::class, 'engine\other_twin(): Argument #1', fn () => engine\other_twin(1000));
throws(TypeError::class, 'engine\twin(): Argument #1', fn () => engine\twin([]));
throws(TypeError::class, 'engine\other_twin(): Argument #1', fn () => engine\other_twin([]));

gives(['engine\other_twin', ['1000']], function () {
    try {
        engine\other_twin('1000');
    } catch (ValueError $thrown) {
        return [$thrown->getTrace()[0]['function'], $thrown->getTrace()[0]['args']];
    }
});
?>
done
--EXPECT--
done
