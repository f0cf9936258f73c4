--TEST--
Keepers go before what they keep, and persistent objects last, at the end of the request
--FILE--
<?php
require __DIR__ . '/../checks.inc';

use post\{Client, Config, Hub, Misuse};

// Only a debug build collects cycles at the end, and destroys the slot's array as it does. Others would report this one.
@ini_set('report_memleaks', '0');
ledger\print_events();
$shared = Hub::shared('last');
$shared->child('lasting');
$client = new Client('kept', $config = (new Config)->setName(fresh('given')));
$hub = new Hub;
$any = new Misuse;
$hub->add($client->onText(fn () => [$hub, $any] ? 0 : 1));
$any->fill(fresh('text'), $client);
$any->swap($hub);
?>
done
--EXPECTF--
done
C: text, %d, kept
C: config freed
C: member kept
C: hub
C: client kept
C: config given
C: client lasting
C: hub
C: shutdown
