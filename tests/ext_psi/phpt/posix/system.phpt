--TEST--
uname has arrays of char, and syslog a macro that the file declares as a function
--FILE--
<?php
require __DIR__ . '/../checks.inc';
gives([0, ['sysname' => php_uname('s'), 'machine' => php_uname('m')]], fn () => [system\names($names), $names]);
gives(0b1111, fn () => system\levels_up_to(psi\LOG_ERR));

// The mask keeps the message out of the system's log.
system\log_only(1);
gives([null, 1], fn () => [system\log(psi\LOG_DEBUG, '%s %ld', 'unseen', 1), system\log_only(0)]);
echo "done";
--EXPECT--
done
