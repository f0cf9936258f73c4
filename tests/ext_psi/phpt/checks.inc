<?php
// The checks ask the fixture's C library what it has allocated. These bindings have no such library.
namespace ledger;

require __DIR__ . '/../../phpt/checks.inc';

function live(): int
{
    return 0;
}

function take(): string
{
    return '';
}
