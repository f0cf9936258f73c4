//! Persistent objects, from one request to the next.

use std::collections::BTreeMap;
use std::fs;

use tempfile::NamedTempFile;

use crate::faults::output_without_reports;
use crate::server::{Server, WORKERS};
use crate::threads::{THREADS, serve_in_threads, without_timeouts};
use crate::{php, script};

const REQUESTS: usize = 40;
const WHILE_SERVING: &str = "opened main, opened friend, opened evicted, closed evicted";
const AT_THE_END: &str = "closed main, closed friend";

/// What C noted, for each process and thread.
fn histories(notes: &str) -> Vec<String> {
    let mut events = BTreeMap::<_, Vec<_>>::new();
    for line in notes.lines() {
        let [process, thread, event] = line.splitn(3, ' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        events.entry((process, thread)).or_default().push(event);
    }
    events.into_values().map(|events| events.join(", ")).collect()
}

fn whole_lives(count: usize) -> Vec<String> {
    vec![format!("{WHILE_SERVING}, {AT_THE_END}"); count]
}

/// Each request must find the C state of those before it, and none of their callables.
#[track_caller]
fn assert_carried_on(printed: &str, count: usize) {
    let requests = printed.lines().filter_map(|line| line.strip_prefix("Request: "));
    let requests: Vec<Vec<_>> = requests.map(|line| line.trim_matches(['[', ']']).split(',').collect()).collect();
    assert_eq!(requests.len(), count, "{printed}");
    for request in requests {
        assert_eq!(request[2..], [request[1], request[1], "-1"], "{printed}");
    }
}

#[test]
fn a_process_opens_once_and_frees_at_its_end() {
    let notes = NamedTempFile::new().unwrap();
    let mut command = php().ini("hard_timeout=0").env("TALLY_NOTES", notes.path()).command();
    let printed =
        output_without_reports(command.arg("--repeat").arg(REQUESTS.to_string()).arg(script("persistent.php")));
    assert_carried_on(&printed, REQUESTS);
    assert_eq!(histories(&fs::read_to_string(notes).unwrap()), whole_lives(1));
}

#[test]
fn each_worker_opens_once_and_a_reload_frees() {
    let Some(server) = Server::start(php()) else { return };
    let printed: String = (0..REQUESTS).map(|_| server.get("persistent.php", "")).collect();
    assert_carried_on(&printed, REQUESTS);
    assert_eq!(histories(&server.notes()), [WHILE_SERVING; WORKERS]);

    server.reload();
    assert_eq!(histories(&server.notes()), whole_lives(WORKERS));
    assert_carried_on(&server.get("persistent.php", ""), 1);
    assert!(!server.log().contains("WARNING"), "{}", server.log());
}

#[test]
fn each_thread_opens_once_and_frees_at_its_end() {
    let notes = NamedTempFile::new().unwrap();
    let php = without_timeouts().env("TALLY_NOTES", notes.path());
    let Some(logs) = serve_in_threads(php, "persistent.php", REQUESTS) else { return };
    logs.iter().for_each(|log| assert_carried_on(log, REQUESTS));
    assert_eq!(histories(&fs::read_to_string(notes).unwrap()), whole_lives(THREADS));
}

#[test]
fn a_forked_child_makes_its_own() {
    let notes = NamedTempFile::new().unwrap();
    let script = "
        $inherited = state\\Shared::open('main');
        $inherited->use();
        if (tally\\fork() === 0) exit(json_encode([state\\Shared::open('main')->use(), $inherited->use()]));
        echo state\\Shared::open('main')->use();";
    assert_eq!(php().env("TALLY_NOTES", notes.path()).run(script), "[1,2]2");
    let mut histories = histories(&fs::read_to_string(notes).unwrap());
    histories.sort();
    assert_eq!(histories, ["opened main, closed main", "opened main, closed main, inherited main"]);
}

#[test]
fn an_object_that_may_point_to_a_literal_of_the_request_is_not_parked() {
    let code = r"
        $node = edge\Node::shared(0);
        echo 'Request: ', json_encode($node->label()), PHP_EOL;
        $node->setLabel('a literal');
        try { $node->setLabel(null, fails: true); } catch (ValueError) {}";
    let printed = output_without_reports(php().command().args(["--repeat", "2", "-r", code]));
    assert_eq!(printed.matches("Request: null").count(), 2, "{printed}");
}

#[test]
fn long_chains_are_revived_and_closed_without_recursion() {
    // The Fiber is for its small stack.
    let code = r"
        (new Fiber(function () {
            for ($key = 0; $key < 3000; $key++) edge\Node::shared($key)->hold(edge\Node::shared($key + 1));
            for ([$last, $left] = [edge\Node::shared(-1), 3000]; $left > 0; $left--) $last = $last->sharedChild();
            $last = null;
            edge\Node::shared(-1)->close();
            echo 'Request: ', tally\live(), ' live', PHP_EOL;
        }))->start();";
    let php = php().ini("fiber.stack_size=262144");
    let printed = output_without_reports(php.command().args(["--repeat", "2", "-r", code]));
    assert_eq!(printed.matches("Request: 3001 live").count(), 2, "{printed}");
}
