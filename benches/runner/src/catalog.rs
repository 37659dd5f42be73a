//! Every case, with its sides and its targets.

use harness::rollback::OBJECTS;
use harness::wide::SIZES;
use harness::{Case, Side, injection, rollback, saves, scene, wide};
use runner::THOUSAND_MANAGERS;

/// The cases that this executable can run.
pub fn cases() -> Vec<Case> {
    let scenes = [10_000, 100_000].into_iter().flat_map(scenes);
    let groups = [
        injection(),
        scenes.collect(),
        snapshots(),
        saves(),
        debug(),
        crate::builds::cases(),
        wide(),
    ];
    groups.into_iter().flatten().collect()
}

/// The ids of those, and of the cases in the `crowd` program.
pub fn ids() -> Vec<String> {
    let own = cases().into_iter().map(|case| case.id().into());
    let types = ["frame", "spawn", "snapshot"]
        .map(|name| SIZES.map(|size| format!("wide/types-{name}/{size}")));
    own.chain([THOUSAND_MANAGERS.into()]).chain(types.into_iter().flatten()).collect()
}

fn versus(id: &str, unit: &str, ours: Side, peers: Vec<Side>) -> Case {
    Case::new(id, unit, [ours].into_iter().chain(peers))
}

fn injection() -> Vec<Case> {
    use injection::Job::*;
    let case =
        |id, unit, job| versus(id, unit, ours::injection::side(job), peers::injection::sides(job));
    vec![
        case("inject/look-up", "look-up", LookUp).target(3.0, "Bevy").target(2.0, "TypeId map"),
        case("inject/field", "read", Field).target(0.5, "reference"),
        case("inject/chain", "chain", Chain).target(4.0, "shaku"),
        case("inject/graph", "graph", Graph).target(4.0, "shaku"),
        case("inject/child", "container", Child).target(2.0, "shaku"),
    ]
}

fn scene_case(id: &str, job: scene::Job, objects: usize) -> Case {
    let (ours, peers) =
        (ours::scene::side(harness::OURS, job, objects), peers::scene::sides(job, objects));
    versus(&format!("{id}/{objects}"), "object", ours, peers)
}

fn scenes(objects: usize) -> Vec<Case> {
    use scene::Job::*;
    let case = |name, job| scene_case(&format!("scene/{name}"), job, objects);
    let flat = versus(
        &format!("scene/frame-no-parent/{objects}"),
        "object",
        ours::scene::flat_frames(objects),
        peers::scene::flat_frames(objects),
    );
    let mut cases = vec![
        case("spawn", Spawn).target(2.0, "Bevy").target(1.0, "hecs"),
        case("spawn-reused", Respawn).target(2.0, "Bevy").target(1.0, "hecs"),
        case("destroy", Destroy).target(4.0, "Bevy").target(1.0, "hecs"),
        case("frame", Frame { churn: 0 })
            .target(2.0, "Bevy")
            .target(1.0, "hecs")
            .without_allocation(),
        case("frame-churned", Frame { churn: 1_000 }).target(1.0, "Bevy"),
        flat.target(0.5, "Bevy"),
        case("memory", Memory { churn: 0 }).weighed().target(1.0, "Bevy"),
    ];
    if objects == 10_000 {
        cases.push(flat_memory(objects));
    }
    cases
}

/// Memory is flat if 2,000 frames of churn leave at most 5% more than 200 do.
fn flat_memory(objects: usize) -> Case {
    const EARLIER: &str = "di-core after 200 frames";
    let after = |name, churn| ours::scene::side(name, scene::Job::Memory { churn }, objects);
    let mut sides = vec![after(harness::OURS, 2_000), after(EARLIER, 200).unchecked()];
    sides.extend(peers::scene::sides(scene::Job::Memory { churn: 2_000 }, objects));
    Case::new(format!("scene/memory-churned/{objects}"), "object", sides)
        .weighed()
        .target(0.95, EARLIER)
}

fn snapshots() -> Vec<Case> {
    use rollback::Job::*;
    const MAP: &str = "rollback map";
    const ONE: &str = "one di-core snapshot";
    let few = OBJECTS / 100;
    let case = |id, job, changed| {
        let ours = ours::rollback::side(harness::OURS, job, changed);
        versus(id, "world", ours, peers::rollback::sides(job, changed))
    };
    let history = History { kept: 600 };
    let mut others = vec![ours::rollback::side(ONE, History { kept: 1 }, few)];
    others.extend(peers::rollback::sides(history, few));
    let history = versus(
        "snapshot/600-frames",
        "history",
        ours::rollback::side(harness::OURS, history, few),
        others,
    );
    vec![
        case("snapshot/take-all", Snapshot, OBJECTS).target(5.0, MAP),
        case("snapshot/restore-all", Restore, OBJECTS).target(10.0, MAP),
        case("snapshot/take-1%", Snapshot, few).target(50.0, MAP),
        case("snapshot/restore-1%", Restore, few).target(50.0, MAP),
        history.weighed().target(0.05, ONE),
    ]
}

fn saves() -> Vec<Case> {
    use saves::Job::*;
    let text =
        |id, job| versus(id, "object", ours::saves::json(job, OBJECTS), peers::saves::text(job));
    let binary = |id, job| {
        versus(id, "object", ours::saves::binary(job, OBJECTS), peers::saves::binary(job))
    };
    vec![
        text("file/to-json", Save).target(6.0, "Bevy"),
        text("file/from-json", Load).target(6.0, "Bevy"),
        binary("file/to-binary", Save).target(2.0, "typetag"),
        binary("file/from-binary", Load).target(2.0, "typetag"),
    ]
}

fn debug() -> Vec<Case> {
    vec![scene_case("debug/frame", scene::Job::Frame { churn: 0 }, 10_000).target(1.0, "Bevy")]
}

fn wide() -> Vec<Case> {
    let sized = |&(name, unit, ours): &ours::wide::Entry| {
        SIZES.map(|size| {
            wide::case(
                name,
                size,
                unit,
                [ours(size)].into_iter().chain(peers::wide::side(name, size)),
            )
        })
    };
    let slots = [10, 1_000]
        .map(|slots| wide::case("list-slots", slots, "slot", [ours::wide::list_slots(slots)]));
    let instance =
        wide::case("instance", injection::MANAGERS, "look-up", [ours::injection::instances()]);
    ours::wide::CASES.iter().flat_map(sized).chain(slots).chain([instance]).collect()
}
