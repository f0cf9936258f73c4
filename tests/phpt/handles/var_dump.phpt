--TEST--
var_dump shows the C type, and whether the handle is open
--FILE--
<?php
$shelf = library\Shelf::make('oak');
var_dump($shelf);
$shelf->close();
var_dump($shelf);
--EXPECTF--
object(library\Shelf)#%d (2) {
  ["type"]=>
  string(7) "shelf *"
  ["open"]=>
  bool(true)
}
object(library\Shelf)#%d (2) {
  ["type"]=>
  string(7) "shelf *"
  ["open"]=>
  bool(false)
}
