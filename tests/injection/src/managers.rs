//! `#[singleton]` types, manual managers and `instance()`.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[singleton(manual)]
struct Boss(Noisy);

#[provides]
impl Weapon for Boss {
    fn name(&self) -> &'static str {
        "boss"
    }
}

#[test]
fn global_and_instance_find_the_same_manager() -> Outcome {
    let engine = engine();
    Score::instance()?.borrow_mut().0 = 7;
    assert_eq!(engine.global::<Score>()?.borrow().0, 7);
    assert_eq!(Score::instance()?.object(), ObjectId::default());
    Ok(())
}

#[test]
fn engines_share_no_manager() -> Outcome {
    let (first, second) = (engine(), engine());
    first.global::<Score>()?.borrow_mut().0 = 1;
    assert_eq!(second.global::<Score>()?.borrow().0, 0);
    Ok(())
}

#[test]
fn instance_needs_exactly_one_engine_on_its_thread() {
    let first = engine();
    let elsewhere = std::thread::spawn(|| kind(Score::instance()));
    assert_eq!(elsewhere.join().unwrap(), ErrorKind::NoEngine);

    let second = engine();
    assert_eq!(kind(Score::instance()), ErrorKind::NoEngine);
    drop(first);
    assert!(Score::instance().unwrap().ptr_eq(&second.global::<Score>().unwrap()));
}

#[test]
fn instance_answers_from_the_engine_whose_call_is_running() -> Outcome {
    let add = |points| Score::instance().unwrap().borrow_mut().0 += points;
    let (mut inner, _) = engine_with(object("inner").with(on_update(move |_| add(1))));
    let (mut outer, _) = engine_with(object("outer").with(on_update(move |_| {
        inner.update(0.0).unwrap();
        add(10);
        assert_eq!(inner.global::<Score>().unwrap().borrow().0, 1);
    })));
    outer.update(0.0)?;
    assert_eq!(outer.global::<Score>()?.borrow().0, 10);
    Ok(())
}

#[test]
fn a_manual_manager_joins_and_leaves_with_its_object() -> Outcome {
    let mut engine = engine();
    assert_eq!(kind(Boss::instance()), ErrorKind::Missing);
    let lair = engine.spawn(engine.root(), object("lair").with(Boss(Noisy("boss"))))?;
    assert_eq!(Boss::instance()?.object(), lair);
    engine.destroy(lair)?;
    assert_eq!(kind(Boss::instance()), ErrorKind::Missing);
    Ok(())
}

#[test]
fn a_second_manager_is_dropped_and_the_first_stays_registered() -> Outcome {
    let (mut engine, _) = engine_with(object("lair").with(Boss(Noisy("first"))));
    assert_eq!(kind(engine.attach(engine.root(), Boss(Noisy("second")))), ErrorKind::Duplicate);
    assert_eq!(kind(engine.register_global(Boss(Noisy("third")))), ErrorKind::Duplicate);
    assert_eq!(notes(), "drop second, drop third");
    assert_eq!(Boss::instance()?.borrow().0.0, "first");
    Ok(())
}

#[test]
fn removing_a_manager_by_its_trait_spares_the_rest_of_its_object() -> Outcome {
    let (mut engine, lair) = engine_with(object("lair").with(Sword).with(Boss(Noisy("boss"))));
    engine.remove_global::<dyn Weapon>()?;
    assert_eq!(notes(), "drop boss");
    assert!(engine.get::<Sword>(lair).is_ok());
    Ok(())
}

#[test]
fn a_replaced_manager_stays_on_its_object() -> Outcome {
    let (mut engine, lair) = engine_with(object("lair").with(Boss(Noisy("old"))));
    engine.replace_global(Boss(Noisy("new")))?;
    assert_eq!(engine.get::<Boss>(lair)?.borrow().0.0, "new");
    Ok(())
}

#[singleton]
#[derive(Default)]
struct Chicken {
    #[inject_global]
    egg: Dep<Egg>,
}

#[singleton]
#[derive(Default)]
struct Egg {
    #[inject]
    chicken: Dep<Chicken>,
}

#[singleton]
#[derive(Default)]
struct Barn {
    #[inject(parent, recursive)]
    _egg: Dep<Egg>,
}

noting!(Chicken, Egg, Barn);

#[test]
fn two_managers_inject_each_other() -> Outcome {
    let engine = builder().only::<Egg>().build()?;
    let chicken = engine.global::<Chicken>()?;
    assert!(chicken.borrow().egg.borrow().chicken.ptr_eq(&chicken));
    Ok(())
}

#[test]
fn providers_go_first_and_a_cycle_breaks_by_name() -> Outcome {
    let mut engine = builder().only::<Barn>().build()?;
    assert_eq!(notes(), "awake Chicken, awake Egg, awake Barn");
    engine.update(0.0)?;
    assert_eq!(notes(), "update Chicken, update Egg, update Barn");
    drop(engine);
    assert_eq!(notes(), "destroy Barn, destroy Egg, destroy Chicken");
    Ok(())
}

#[test]
fn a_registered_global_is_filled_and_hooked_like_a_manager() -> Outcome {
    let mut engine = builder().with(Bow).build()?;
    engine.register_global(Fighter::default())?;
    assert_eq!(engine.global::<Fighter>()?.borrow().weapon.borrow().name(), "bow");

    engine.register_global(Noisy("global"))?;
    engine.update(0.0)?;
    engine.remove_global::<Noisy>()?;
    assert_eq!(notes(), "awake global, update global, destroy global, drop global");
    assert_eq!(kind(engine.remove_global::<Noisy>()), ErrorKind::Missing);
    Ok(())
}

/// Declares layers of two managers, each of which needs both of the next layer.
macro_rules! diamonds {
    ($left:ident $right:ident) => {
        #[singleton]
        #[derive(Default)]
        struct $left;

        #[singleton]
        #[derive(Default)]
        struct $right;
    };
    ($left:ident $right:ident $a:ident $b:ident $($rest:ident)*) => {
        #[singleton]
        #[derive(Default)]
        struct $left(#[inject_global] Dep<$a>, #[inject_global] Dep<$b>);

        #[singleton]
        #[derive(Default)]
        struct $right(#[inject_global] Dep<$a>, #[inject_global] Dep<$b>);

        diamonds!($a $b $($rest)*);
    };
}

diamonds!(
    L0 R0 L1 R1 L2 R2 L3 R3 L4 R4 L5 R5 L6 R6 L7 R7 L8 R8 L9 R9 L10 R10 L11 R11 L12 R12 L13 R13
    L14 R14 L15 R15 L16 R16 L17 R17 L18 R18 L19 R19 L20 R20 L21 R21 L22 R22 L23 R23 L24 R24
    L25 R25 L26 R26 L27 R27 L28 R28 L29 R29 L30 R30 L31 R31 L32 R32 L33 R33 L34 R34 L35 R35
    L36 R36 L37 R37 L38 R38 L39 R39 L40 R40
);

/// A walk of every path would take 2^40 steps.
#[test]
fn forty_layers_of_diamonds_build() -> Outcome {
    let builder = builder().only::<L0>().only::<R0>();
    builder.check()?;
    let engine = builder.build()?;
    assert!(engine.global::<R39>()?.borrow().0.ptr_eq(&engine.global::<L40>()?));
    Ok(())
}
