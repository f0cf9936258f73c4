--TEST--
Properties behave as the hooked ones of PHP 8.4
--FILE--
<?php
require __DIR__ . '/differential.inc';
if (PHP_VERSION_ID >= 80400) require __DIR__ . '/twins.inc';

compare_with_twin(draw\Box::class, [
    'read' => fn ($class) => [($box = new $class)->id, $box->width, $box->opacity, $box->note, $box->corners, $box->{'wid' . 'th'}],
    'coerced' => fn ($class) => [$box = new $class, $box->width = '7', $box->opacity = 7, $box->label = 12, $box->is_filled = 'yes', $box->tag = 2.0][0],
    'wrong type' => fn ($class) => [$box = new $class, $box->width = 'wide'],
    'null' => fn ($class) => [$box = new $class, $box->width = null],
    'fraction' => fn ($class) => [$box = new $class, $box->width = 1.5][0]->width,
    'Stringable' => fn ($class) => [$box = new $class, $box->label = new class { function __toString() { return 'text'; } }][0]->label,
    'strict' => fn ($class) => eval('declare(strict_types=1); $box = new $class; $box->opacity = 1; $box->width = "1";'),
    'range' => fn ($class) => [$box = new $class, $box->shade = 8],
    'operators' => function ($class) {
        $box = new $class;
        return [$box->width += 5, $box->width++, --$box->width, $box->label .= 'ab', $box->note ??= 'new', $box->note ??= 'no', $box->width];
    },
    'list' => function ($class) {
        $box = new $class;
        [$box->width, $box->shade] = [3, 4];
        foreach (['a'] as $box->label);
        return [$box->width, $box->shade, $box->label];
    },
    'isset' => fn ($class) => [isset(($box = new $class)->width), isset($box->note), empty($box->width), empty($box->id), isset($box->none), $box->note ?? 'none', isset($box->corners[1])],
    'exists' => fn ($class) => [property_exists($class, 'note'), property_exists(new $class, 'id'), property_exists(new $class, 'none')],
    'unknown' => fn ($class) => (new $class)->none,
    'dynamic' => fn ($class) => [$box = new $class, $box->none = 1],
    'read-only' => fn ($class) => [$box = new $class, $box->author = 'me'],
    'read-only increment' => fn ($class) => [$box = new $class, $box->id++],
    'write-only' => fn ($class) => [$box = new $class, $box->secret = 1, $box->secret],
    'unset' => function ($class) { $box = new $class; unset($box->width); },
    'reference to' => function ($class) { $box = new $class; $width = &$box->width; },
    'reference in' => function ($class) { [$box, $width] = [new $class, 1]; $box->width = &$width; },
    'argument by reference' => fn ($class) => [$box = new $class, sort($box->corners)],
    'append' => function ($class) { $box = new $class; $box->corners[] = 1; },
    'unset element' => function ($class) { $box = new $class; unset($box->corners[0]); },
    'foreach' => function ($class) { foreach (new $class as $name => $value) echo "$name "; },
    'foreach by reference' => function ($class) { foreach (new $class as &$value); },
    'get_object_vars' => fn ($class) => array_map('get_object_vars', [new $class]) === [get_object_vars(new $class)] ? get_object_vars(new $class) : 0,
    'array_column' => fn ($class) => array_column([new $class(4), new $class(5)], 'id'),
    'array' => fn ($class) => (array) new $class,
    'scalars' => fn ($class) => [(bool) new $class, (int) new $class],
    'var_dump' => fn ($class) => var_dump(new $class),
    'print_r' => fn ($class) => print_r(new $class),
    'var_export' => fn ($class) => strstr(var_export(new $class, true), '::'),
    'comparison' => fn ($class) => [new $class == new $class, new $class(1) == new $class(2), new $class(1) < new $class(2), new $class == new stdClass],
    'clone' => fn ($class) => [$box = new $class(9), $box->width = 3, clone $box][2]->width,
    'iterable' => fn ($class) => is_iterable(new $class),
    'Reflection' => function ($class) {
        $describe = fn ($own) => "{$own->getType()} $own->class::$own->name" . ($own->isPublic() ? '' : ' hidden');
        $all = array_map($describe, (new ReflectionObject(new $class))->getProperties());
        sort($all);
        return [...$all, (new ReflectionProperty($class, 'author'))->isReadOnly(), (new ReflectionProperty($class, 'width'))->isReadOnly()];
    },
    'by Reflection' => fn ($class) => [$width = new ReflectionProperty($class, 'width'), $width->setValue($box = new $class, '4')] ? [$width->getValue($box), $width->isInitialized($box)] : 0,
]);
?>
done
--EXPECT--
done
