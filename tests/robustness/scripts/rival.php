<?php
// Each request looks for what the one before has taken or left, and then loads an extension that cannot start.
echo any\add(1, 2), json_encode([work\ANSWER, class_exists(work\Pool::class)]);
echo json_encode([defined('rival\NAME'), class_exists(rival\Thing::class)]);
dl(getenv('RIVAL'));
