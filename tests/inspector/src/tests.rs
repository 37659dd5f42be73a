use std::collections::BTreeMap;

use di_core::inspect;
use di_core::prelude::*;
use memento::prelude::*;
use serde_json::Value;

use crate::scenes::{self, Brain, HOSTILE, Health, Pathfinder, Team};

/// The data that a page shows. What it makes of it is checked in `browser/`.
fn survey(engine: &Engine) -> Value {
    let page = inspect::html(engine);
    let (_, rest) = page.split_once(r#"id="survey">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

fn at<'a>(survey: &'a Value, list: &str, index: &Value) -> &'a Value {
    &survey[list][index.as_u64().unwrap() as usize]
}

/// Each global's type and origin.
fn globals(engine: &Engine) -> Vec<String> {
    let survey = survey(engine);
    let globals = survey["globals"].as_array().unwrap().iter();
    let kinds = globals.map(|value| at(&survey, "kinds", &at(&survey, "values", value)[0]));
    kinds.map(|kind| format!("{} {}", kind["name"], kind["origin"]).replace('"', "")).collect()
}

#[test]
fn the_tree_prints_as_text() {
    let expected = "\
/ #1
├─ player #2: Brain, Health, Team
│  └─ sword #3: Weapon
├─ crypt #4: Director, Torches, Team
│  ├─ patrol #5
│  │  ├─ goblin #6: Brain, Health
│  │  │  └─ club #7: Weapon
│  │  └─ archer #8: Brain, Health, Shield
│  └─ vault #9 (inactive)
│     └─ lich #10: Brain, Health
└─ hud #t0 (transient)
   └─ score #t1 (transient): ScoreLabel
";
    assert_eq!(inspect::tree(&scenes::crypt().unwrap()), expected);
}

#[test]
fn a_name_cannot_add_a_line_or_drive_the_terminal() {
    let text = inspect::tree(&scenes::hostile().unwrap());
    assert_eq!(text.lines().count(), 1 + HOSTILE.len());
    assert!(!text.contains(['\u{1b}', '\0', '\u{202e}']));
    assert!(text.contains(r"two\nlines\u{1b}[2J"));
}

#[test]
fn a_name_cannot_end_the_pages_data() {
    let survey = survey(&scenes::hostile().unwrap());
    for (index, name) in HOSTILE.iter().enumerate().take(4) {
        assert_eq!(survey["objects"][index + 1][1], *name);
    }
}

#[test]
fn the_output_for_a_deep_chain_is_linear_in_size() {
    let engine = scenes::chain(20_000).unwrap();
    let text = inspect::tree(&engine);
    assert!(text.ends_with("└─ (depth 20001) link 20000 #20002: Brain, Health\n"));
    assert!(text.len() < 20_000 * 200);
    assert!(inspect::html(&engine).len() < 20_000 * 200);
}

#[test]
fn the_page_shows_the_provider_that_a_field_holds_after_any_change() {
    let mut engine = scenes::chain(60).unwrap();
    let links: Vec<ObjectId> = engine.all::<Brain>().map(|brain| brain.object()).collect();
    let (start, mut random) = (engine.snapshot().unwrap(), fastrand::Rng::with_seed(7));
    for _ in 0..300 {
        let [one, other] = [(); 2].map(|()| links[random.usize(..links.len())]);
        // Some of these are refused, which must not show either.
        match random.u8(..10) {
            0 => engine.restore(&start).unwrap(),
            1..4 => _ = engine.register(one, Team),
            4..7 => _ = engine.detach::<Team>(one),
            _ => _ = engine.set_parent(one, other),
        }
        let survey = survey(&engine);
        let owner = |value: &Value| at(&survey, "objects", &value[1])[0].to_string();
        let values = survey["values"].as_array().unwrap().iter();
        let brains = values.filter(|value| at(&survey, "kinds", &value[0])["name"] == "Brain");
        let shown: BTreeMap<String, String> = brains
            .map(|brain| (owner(brain), owner(at(&survey, "values", &brain[3][2][0]))))
            .collect();
        let held = engine.all::<Brain>().map(|brain| {
            let team = brain.borrow().team.object();
            (format!("\"{}\"", brain.object()), format!("\"{team}\""))
        });
        assert_eq!(shown, held.collect());
    }
}

#[test]
fn managers_are_listed_in_waking_order() {
    let mut engine = scenes::crypt().unwrap();
    engine.register_global(7_u8).unwrap();
    let expected = [
        "Settings singleton",
        "Mixer singleton",
        "Achievements singleton",
        "Torches attached",
        "Director attached",
        "u8 registered",
        "Pathfinder unbuilt",
    ];
    assert_eq!(globals(&engine), expected);
}

#[test]
fn inspecting_builds_no_lazy_manager() {
    let engine = Engine::new().unwrap();
    inspect::html(&engine);
    assert_eq!(globals(&engine).last().unwrap(), "Pathfinder unbuilt");
    engine.global::<Pathfinder>().unwrap();
    assert_eq!(globals(&engine).last().unwrap(), "Pathfinder lazy");
}

#[test]
fn a_borrowed_value_is_inspected_like_any_other() {
    let engine = scenes::crypt().unwrap();
    let before = inspect::html(&engine);
    let health = engine.get::<Health>(engine.find("player").unwrap()).unwrap();
    let _held = health.borrow_mut();
    assert!(inspect::html(&engine) == before);
}

#[test]
fn a_page_that_cannot_be_written_is_an_error_that_names_the_file() {
    let error = inspect::write_html(&Engine::new().unwrap(), "no such folder/a.html").unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::NotFound);
    assert!(error.to_string().contains("no such folder/a.html"));
}

#[test]
fn the_graph_has_fields_parameters_and_traits() {
    let dot = inspect::dot();
    let node = |label: &str, shape: &str| {
        let attributes = format!(" [label=\"{label}\", shape={shape}]");
        dot.lines().find_map(|line| line.trim().strip_suffix(&attributes)).unwrap()
    };
    let [mixer, settings] = ["Mixer", "Settings"].map(|name| node(name, "box, peripheries=2"));
    let [audio, team] = ["dyn Audio", "Team"].map(|name| node(name, "ellipse"));
    let weapon = node("Weapon", "box");
    for edge in [
        format!("{mixer} -> {settings} [label=\"_settings (global)\"]"),
        format!("{audio} -> {mixer} [label=\"provided by\", style=dashed]"),
        format!("{weapon} -> {team} [label=\"teams (parent, recursive, all)\"]"),
    ] {
        assert!(dot.contains(&edge), "{edge} is not in {dot}");
    }
    assert!(inspect::mermaid().contains(&format!("{audio} -.->|\"provided by\"| {mixer}")));
}

#[test]
fn types_of_one_name_are_told_apart_by_their_paths() {
    mod sea {
        #[derive(di_core::Behavior)]
        pub struct Wave;
    }
    mod horde {
        #[derive(di_core::Behavior)]
        pub struct Wave;
    }
    let dot = inspect::dot();
    assert!(dot.contains(std::any::type_name::<sea::Wave>()));
    assert!(dot.contains(std::any::type_name::<horde::Wave>()));
}
