--TEST--
Init, commit, log, diff and checkout agree with the git command
--FILE--
<?php
require __DIR__ . '/folder.inc';

use git\{Commit, Diff, Repository, Revwalk};

$repo = Repository::initExt($folder = folder(), ['initial_head' => 'trunk']);
echo 'init: ', git($folder, 'symbolic-ref HEAD');

$first = commit($repo, "First\n", ['a.txt' => "one\ntwo\n"]);
$second = commit($repo, "Second\n\nWith a body.\n", ['a.txt' => "one\n2\n", 'b.bin' => "\0\1"]);
echo 'commit: ', json_encode([git($folder, 'rev-parse HEAD') === "$second\n", git($folder, 'fsck --strict'), git($folder, 'status -s')]), "\n";

$walk = Revwalk::new($repo);
$walk->pushHead();
$log = '';
foreach ($walk as $id) {
    $commit = Commit::lookup($repo, $id);
    $log .= "$id {$commit->author()->email} {$commit->time()} {$commit->summary()}\n";
}
echo 'log: ', json_encode([$log === git($folder, 'log --format="%H %ae %at %s"'), $commit->timeOffset()]), "\n";

[$old, $new] = [Commit::lookup($repo, $first)->tree(), Commit::lookup($repo, $second)->tree()];
foreach ([3, 0] as $context) {
    $patch = Diff::treeToTree($repo, $old, $new, ['context_lines' => $context])->toBuf(git\GIT_DIFF_FORMAT_PATCH);
    echo 'diff: ', json_encode($patch === git($folder, "diff -U$context $first $second")), "\n";
}
Diff::treeToTree($repo, $old, $new, ['pathspec' => ['*.txt']])->foreach(null, null, null, function (array $delta, array $hunk, array $line): void {
    echo $delta['new_file']['path'], ' ', $line['origin'], $line['content'];
});

git\git_checkout_tree($repo, $old, ['checkout_strategy' => git\GIT_CHECKOUT_FORCE]);
$repo->setHeadDetached($first);
echo 'checkout: ', json_encode([git($folder, 'rev-parse HEAD') === "$first\n", git($folder, 'status -s'), git($folder, 'ls-files')]), "\n";
--EXPECT--
init: refs/heads/trunk
commit: [true,"",""]
log: [true,-60]
diff: true
diff: true
a.txt  one
a.txt -two
a.txt +2
checkout: [true,"","a.txt\n"]
