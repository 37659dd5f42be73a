//! The engines that are inspected.

use di_core::Error;
use di_core::prelude::*;
use memento::prelude::*;

pub trait Audio {}

#[singleton]
#[derive(Memento, Default)]
#[memento(separate)]
pub struct Settings;

pub struct Mixer;

#[provides]
impl Audio for Mixer {}

#[singleton]
fn open_mixer(_settings: Dep<Settings>) -> Mixer {
    Mixer
}

#[singleton]
#[derive(Memento, Default)]
pub struct Achievements {
    #[inject_global]
    audio: Dep<dyn Audio>,
}

#[singleton(lazy)]
#[derive(Default)]
pub struct Pathfinder;

#[singleton(manual)]
#[derive(Memento, Default)]
pub struct Torches;

#[singleton(manual)]
#[derive(Memento, Default)]
pub struct Director {
    #[inject]
    torches: Dep<Torches>,
}

#[derive(Memento)]
pub struct Team;

#[derive(Behavior, Memento)]
pub struct Health;

#[derive(Behavior, Memento)]
pub struct Shield;

#[derive(Behavior, Memento, Default)]
pub struct Brain {
    #[inject]
    health: Dep<Health>,
    #[inject]
    shield: Option<Dep<Shield>>,
    #[inject(recursive)]
    pub team: Dep<Team>,
    #[inject(recursive)]
    audio: Dep<dyn Audio>,
    #[inject_global]
    director: Option<Dep<Director>>,
}

#[derive(Behavior, Memento, Default)]
pub struct Weapon {
    #[inject(parent)]
    wielder: Dep<Health>,
    #[inject(parent, recursive)]
    teams: Vec<Dep<Team>>,
}

#[derive(Behavior, Default)]
pub struct ScoreLabel {
    #[inject_global]
    achievements: Dep<Achievements>,
}

fn fighter(name: &str) -> GameObject {
    GameObject::new(name).with(Brain::default()).with(Health)
}

fn armed(fighter: GameObject, weapon: &str) -> GameObject {
    fighter.child(GameObject::new(weapon).with(Weapon::default()))
}

/// A small game with one of everything.
pub fn crypt() -> Result<Engine, Error> {
    let patrol = GameObject::new("patrol")
        .child(armed(fighter("goblin"), "club"))
        .child(fighter("archer").with(Shield));
    let crypt = GameObject::new("crypt")
        .with(Director::default())
        .with(Torches)
        .with_value(Team)
        .child(patrol)
        .child(GameObject::new("vault").inactive().child(fighter("lich")));
    let hud = GameObject::new("hud").transient();
    let hud = hud.child(GameObject::new("score").with(ScoreLabel::default()));

    let mut engine = Engine::new()?;
    for object in [armed(fighter("player").with_value(Team), "sword"), crypt, hud] {
        engine.spawn(engine.root(), object)?;
    }
    Ok(engine)
}

pub const HOSTILE: [&str; 6] = [
    "</script><script>window.broken = true</script>",
    "<!--<script>",
    "<img src=x onerror='window.broken = true'>",
    "\"quoted\" \\ &amp; `${1}` 龍 🐉",
    "two\nlines\u{1b}[2J\u{0}",
    "\u{202e}turned",
];

#[derive(Behavior, Memento, Default)]
pub struct Sign {
    #[inject(name = "\"]; x --> y\n<img src=x> %%{init: {}}%% **b** $$x$$ \\N &lt; #35; |\\")]
    text: Option<Dep<String>>,
}

/// Names that would be markup, on objects and on values that a save cannot hold.
pub fn hostile() -> Result<Engine, Error> {
    let mut engine = Engine::new()?;
    for name in HOSTILE {
        let object = GameObject::new(name).with_named(name, 0_u8).with(Sign::default());
        engine.spawn(engine.root(), object)?;
    }
    Ok(engine)
}

/// Goblins in squads of a hundred.
pub fn crowd(goblins: usize) -> Result<Engine, Error> {
    let mut engine = Engine::new()?;
    for first in (0..goblins).step_by(100) {
        let squad = GameObject::new(format!("squad {}", first / 100)).with_value(Team);
        let members = (first..first + 100).map(|number| fighter(&format!("goblin {number}")));
        engine.spawn(engine.root(), members.fold(squad, GameObject::child))?;
    }
    Ok(engine)
}

/// Each link is below the last, and injects the team at the top.
pub fn chain(links: usize) -> Result<Engine, Error> {
    let mut engine = Engine::new()?;
    let mut end = engine.spawn(engine.root(), GameObject::new("anchor").with_value(Team))?;
    for number in 1..=links {
        end = engine.spawn(end, fighter(&format!("link {number}")))?;
    }
    Ok(engine)
}
