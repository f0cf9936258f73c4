--TEST--
set honours typed references
--FILE--
<?php
require __DIR__ . '/../checks.inc';

class Typed
{
    public int $int = 0;
    public string $string = '';
    public ?array $array = null;
}

gives([12, '3'], function () {
    $typed = new Typed;
    refs\replace('12', $typed->int);
    refs\divide(7, 2, $typed->string);
    return [$typed->int, $typed->string];
});

$typed = new Typed;
$message = 'Cannot assign string to reference held by property Typed::$array of type ?array';
throws(TypeError::class, $message, fn () => refs\replace('text', $typed->array));
throws(TypeError::class, 'Typed::$int of type int', fn () => refs\replace('text', $typed->int));
gives([null, 0], fn () => [$typed->array, $typed->int]);
?>
done
--EXPECT--
done
