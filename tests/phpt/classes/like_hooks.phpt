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
    'array' => fn ($class) => array_diff_key((array) new $class, array_flip(['id', 'opacity', 'note', 'tag', 'corners'])),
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
read: [1,0,0.0,null,[0,0],0]
coerced: {"id":1,"width":7,"is_filled":true,"shade":0,"label":"12","author":null,"opacity":1.0,"note":null,"tag":2,"corners":[7,7]}
wrong type: TypeError
null: TypeError
fraction: warning 8192 1
Stringable: "text"
strict: TypeError
range: ValueError
operators: [5,5,5,"ab","new","new",5]
list: [3,4,"a"]
isset: [true,false,true,false,false,"none",true]
exists: [true,true,false]
unknown: warning 2 null
dynamic: Error
read-only: Error
read-only increment: Error
write-only: Error
unset: Error
reference to: Error
reference in: Error
argument by reference: Error
append: Error
unset element: Error
foreach: id width is_filled shade label author opacity note tag corners null
foreach by reference: Error
get_object_vars: {"id":1,"width":0,"is_filled":false,"shade":0,"label":"","author":null,"opacity":0.0,"note":null,"tag":null,"corners":[0,0]}
array_column: [4,5]
array: {"width":0,"is_filled":false,"shade":0,"label":"","author":null}
scalars: warning 2 [true,1]
var_dump: object(draw\Box) (10) { ["id"]=> int(1) ["width"]=> int(0) ["is_filled"]=> bool(false) ["shade"]=> int(0) ["label"]=> string(0) "" ["author"]=> NULL ["opacity"]=> float(0) ["note"]=> NULL ["tag"]=> NULL ["corners"]=> array(2) { [0]=> int(0) [1]=> int(0) } } null
print_r: draw\Box Object ( [id] => 1 [width] => 0 [is_filled] => [shade] => 0 [label] => [author] => [opacity] => 0 [note] => [tag] => [corners] => Array ( [0] => 0 [1] => 0 ) ) true
var_export: "::__set_state(array(\n 'id' => 1,\n 'width' => 0,\n 'is_filled' => false,\n 'shade' => 0,\n 'label' => '',\n 'author' => NULL,\n 'opacity' => 0.0,\n 'note' => NULL,\n 'tag' => NULL,\n 'corners' => \n array (\n 0 => 0,\n 1 => 0,\n ),\n))"
comparison: [true,false,true,false]
clone: 3
iterable: false
Reflection: ["?string draw\\Box::author","?string draw\\Box::note","array draw\\Box::corners","bool draw\\Box::is_filled","float draw\\Box::opacity","int draw\\Box::secret","int draw\\Box::shade","int draw\\Box::width","int draw\\Shape::id","string draw\\Box::label","string|int|null draw\\Box::tag",true,false]
by Reflection: [4,true]
done
