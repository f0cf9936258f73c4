--TEST--
Properties of closed handles, and hooks that make handles or run script code
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use draw\{Box, Ring, Shape};

throws(Error::class, 'draw\Box::$width::get(): $this is closed', fn () => [$box = new Box, $box->close(), $box->width]);
throws(Error::class, '$this is closed', fn () => [$box = new Box, $box->close(), $box->width = 1]);
throws(Error::class, '$this is closed', fn () => [$box = new Box, $box->close(), json_encode($box)]);
gives([[], false, true], fn () => ($box = new Box)->close() ?? [(array) $box, $box == new Box, str_contains(print_r($box, true), '[open] =>')]);
throws(ValueError::class, 'draw\Box::$width::set(): Argument #1 ($value) must be between 0 and 255', fn () => [$box = new Box, $box->width = 256]);
throws(TypeError::class, 'Cannot assign string to property draw\Box::$width of type int', fn () => [$box = new Box, $box->width = 'wide']);
throws(Error::class, 'Cannot modify readonly property draw\Box::$id', fn () => [$box = new Box, $box->id = 1]);
throws(Error::class, 'Indirect modification of draw\Box::$corners is not allowed', fn () => [$box = new Box, $box->corners[] = 1]);
throws(ValueError::class, '', fn () => [$box = new Box, $box->label = 'far too long']);
$box = new Box;
gives([7, '12', 1.0, 8], fn () => [$box->width = '7', $box->label = 12, $box->opacity = 1, ($box->secret = 8) ? $box->serial() : 0]);

$compound = function (Box $box) {
    [$box->width, $box->label] = [3, '5'];
    return [($box->width *= 2.0) + 1, ($box->label += 1) . 'z'];
};
// The JIT of PHP 8.1 miscompiles this for PHP's own classes too.
if (PHP_VERSION_ID >= 80200 || ini_get('opcache.jit') !== 'tracing') {
    gives([7, '6z'], fn () => $compound(new Box));
}
gives(['width', 'is_filled', 'shade', 'label', 'author', 'tag'], fn () => array_keys((array) new Box));

// One place in the code meets objects of several classes.
$id = fn (object $any) => $any->id;
gives([1, 2, 255, 30, 1], fn () => array_map($id, [new Box, (object) ['id' => 2], new Shape, new solid\Cube, new Box]));

// Nothing holds on to the views that a hook has made.
notes('shape 1, done', fn () => [$ring = new Ring, count(get_object_vars($ring)), print_r($ring, true), (bool) (array) $ring, $ring->close(), rust\note('done')]);
gives(true, fn () => str_contains(print_r(new Ring, true), '[next] => (draw\Ring object omitted)'));
// From 8.3 on, json_encode looks at the stack too, and either may be the first to find it used up.
throws(Error::class, 'nested too deeply', fn () => json_encode(new Ring) ?: throw new Error(json_last_error() === JSON_ERROR_DEPTH ? 'nested too deeply' : 'other'));
gives(false, fn () => new Ring == new Ring);

throws(LogicException::class, 'read', fn () => get_object_vars(new Ring(fn () => throw new LogicException('read'))));
throws(LogicException::class, 'read', function () { foreach (new Ring(fn () => throw new LogicException('read')) as $value); });
throws(Error::class, 'in use', function () {
    $ring = new Ring(function () use (&$ring) { $ring->close(); });
    $ring->hooked;
});
foreach ([fn (&$ring) => $ring->hooked, fn (&$ring) => isset($ring->hooked), fn (&$ring) => (array) $ring, fn (&$ring) => count(get_object_vars($ring)), fn (&$ring) => $ring->hooked[] = 1] as $use) {
    notes('shape 1', function () use ($use) {
        $ring = new Ring(function () use (&$ring) { return $ring = null; });
        $use($ring);
    });
}
gives(5, fn () => [$shared = new stdClass, $ring = new Ring(fn () => $shared), $ring->hooked->count = 5][0]->count);
gives('draw\Ring $hooked::get', function () {
    $trace = (new Ring(fn () => debug_backtrace()))->hooked;
    return "{$trace[1]['class']} {$trace[1]['function']}";
});

stays_flat(50_000, fn ($time) => [$box->note = $time, $box->note, get_object_vars($box)]);
?>
done
--EXPECT--
done
