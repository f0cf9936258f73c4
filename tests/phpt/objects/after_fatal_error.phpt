--TEST--
Keepers go before what they keep, and persistent objects last, after a fatal error
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub, Misuse};

ledger\print_events();
$shared = Hub::shared('last');
$shared->child('lasting');
$client = new Client('kept', $config = (new Config)->setName(fresh('given')));
$hub = new Hub;
$any = new Misuse;
$hub->add($client->onText(fn () => [$hub, $any] ? 0 : 1));
$any->fill(fresh('text'), $client);
$any->swap($hub);
ini_set('display_errors', 0);
ini_set('log_errors', 0);
$config->onChange(fn () => eval('class stdClass {}'));
$config->change();
?>
done
--EXPECT--
C: text, 1, kept
C: config freed
C: member kept
C: hub
C: client kept
C: config given
C: client lasting
C: hub
C: shutdown
