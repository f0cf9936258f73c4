--TEST--
Options and infos as enums
--FILE--
<?php
require __DIR__ . '/server.inc';

use curl\{Easy, Info, Option};

$url = serve();
$easy = (new Easy())
    ->setOption(Option::Url, "$url/moved")
    ->setOption(Option::Followlocation, true)
    ->setOption(Option::TimeoutMs, 60_000)
    ->setOption(Option::Httpheader, ['X-Name: Ada']);
show($easy->perform(...));
show(fn () => [$easy->getInfo(Info::ResponseCode), $easy->getInfo(Info::EffectiveUrl) === "$url/echo"]);

// A case's value is its constant.
show(fn () => [Option::from(curl\CURLOPT_URL)->name, $easy->info(Info::RedirectCount->value)]);

show(fn () => $easy->setOption(curl\CURLOPT_URL, $url));
show(fn () => $easy->setOption(Info::ResponseCode, 1));
show(fn () => $easy->setOption(Option::Timeout, '1'));
show(fn () => $easy->setOption(Option::Writedata, 1));
show(fn () => $easy->getInfo(Info::Private));

// Each case does what its constant does.
function outcome(Closure $call): string
{
    try {
        return get_debug_type($call());
    } catch (Throwable $error) {
        return $error::class;
    }
}
foreach (Option::cases() as $option) {
    if (outcome(fn () => (new Easy())->setOption($option, 1)) !== outcome(fn () => (new Easy())->set($option->value, 1))) {
        echo "$option->name differs\n";
    }
}
foreach (Info::cases() as $info) {
    if (outcome(fn () => $easy->getInfo($info)) !== outcome(fn () => $easy->info($info->value))) {
        echo "$info->name differs\n";
    }
}
--EXPECT--
"GET Ada "
[200,true]
["Url",1]
TypeError
TypeError
TypeError
ValueError
ValueError
