--TEST--
Options and infos have types, and those that are pointers are out of reach
--FILE--
<?php
require __DIR__ . '/show.inc';

function attempt(int $option, mixed $value): void
{
    try {
        (new curl\Easy())->set($option, $value);
        echo "set\n";
    } catch (Throwable $error) {
        echo $error::class, ": {$error->getMessage()}\n";
    }
}
attempt(curl\CURLOPT_USERAGENT, null);
attempt(curl\CURLOPT_MAXFILESIZE_LARGE, 1 << 40);
attempt(curl\CURLOPT_HTTPHEADER, null);
attempt(curl\CURLOPT_USERAGENT, 1);
attempt(curl\CURLOPT_USERAGENT, "a\0b");
attempt(curl\CURLOPT_TIMEOUT, '1');
attempt(curl\CURLOPT_TIMEOUT, -1);
attempt(curl\CURLOPT_HTTPHEADER, 'A: b');
attempt(curl\CURLOPT_HTTPHEADER, ['A: b', 1]);
attempt(curl\CURLOPT_HTTPHEADER, ['A: b', "C: d\r\nE: f"]);
attempt(curl\CURLOPT_HTTPHEADER, ['A: b', "C\0"]);
attempt(curl\CURLOPT_WRITEDATA, 1);
attempt(curl\CURLOPT_WRITEFUNCTION, 'strlen');
attempt(curl\CURLOPT_POSTFIELDS, 'a=b');
attempt(curl\CURLOPT_POSTFIELDSIZE, -1);
attempt(curl\CURLOPT_PRIVATE, 1);
attempt(99999, 1);

$easy = new curl\Easy();
foreach ([curl\CURLINFO_PRIVATE, curl\CURLINFO_CERTINFO, curl\CURLINFO_TLS_SSL_PTR, -1, 0] as $info) {
    show(fn () => $easy->info($info));
}

// Every constant with every type of value either works or throws.
foreach (get_defined_constants() as $name => $id) {
    foreach (str_starts_with($name, 'curl\CURLOPT_') ? [0, 1, -1, '', ['x'], null, 1.5] : [] as $value) {
        try {
            clone (new curl\Easy())->set($id, $value);
        } catch (TypeError | ValueError | curl\Error) {
        }
    }
    try {
        str_starts_with($name, 'curl\CURLINFO_') && $easy->info($id);
    } catch (ValueError | curl\Error) {
    }
}
echo "done\n";
--EXPECTF--
set
set
set
TypeError: CURLOPT_USERAGENT takes a string or null
ValueError: %s
TypeError: CURLOPT_TIMEOUT takes an int or a bool
curl\Error: %s
TypeError: CURLOPT_HTTPHEADER takes a list of strings or null
TypeError: CURLOPT_HTTPHEADER takes a list of strings or null
ValueError: a line must not contain a line break
ValueError: %s
ValueError: a script cannot set CURLOPT_WRITEDATA
ValueError: a script cannot set CURLOPT_WRITEFUNCTION
ValueError: a script cannot set CURLOPT_POSTFIELDS
ValueError: a script cannot set CURLOPT_POSTFIELDSIZE
ValueError: a script cannot set CURLOPT_PRIVATE
ValueError: 99999 is no option
ValueError
ValueError
ValueError
ValueError
curl\Error 48: %s
done
