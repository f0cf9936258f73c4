--TEST--
An exception has public read-only properties
--FILE--
<?php
require __DIR__ . '/../checks.inc';

function caught(Closure $call): array
{
    try {
        $call();
    } catch (kitchen\Burnt $thrown) {
        return [$thrown->getMessage(), $thrown->getCode(), ...get_object_vars($thrown)];
    }
}

gives(['250 degrees', 3, 'heat' => 250, 'dish' => '5', 'soot' => 62.5, 'is_lost' => true], fn () => caught(fn () => flow\burn(250, 5)));
gives(['cold', 0, 'heat' => 0, 'dish' => null], fn () => caught(fn () => flow\burn(-1, 'soup')));
gives(['error 5', 0, 'heat' => 5, 'dish' => null], fn () => caught(fn () => flow\scorch(5)));
throws(TypeError::class, '($dish) must be of type string, array given', fn () => flow\burn(1, []));

throws(Error::class, 'readonly property', function () {
    $burnt = new kitchen\Burnt();
    $burnt->heat = 1;
});
gives('?string', fn () => (string) (new ReflectionProperty(kitchen\Charred::class, 'dish'))->getType());
gives(250, function () {
    try {
        flow\burn(250, null);
    } catch (kitchen\Charred $thrown) {
        (new ReflectionProperty(Exception::class, 'trace'))->setValue($thrown, []);
        return unserialize(serialize($thrown))->heat;
    }
});
?>
done
--EXPECT--
done
