//! Injection without an engine.

use di_core::ErrorKind;
use di_core::prelude::*;

use crate::support::*;

#[test]
fn a_value_is_registered_resolved_and_unregistered() -> Outcome {
    let container = Container::new();
    assert_eq!(kind(container.resolve::<u32>()), ErrorKind::Missing);
    container.register(3_u32)?;
    let lives = container.resolve::<u32>()?;
    assert!(container.contains::<u32>() && *lives.borrow() == 3);

    container.unregister::<u32>()?;
    assert!(!container.contains::<u32>() && !lives.is_alive());
    assert_eq!(kind(container.unregister::<u32>()), ErrorKind::Missing);
    Ok(())
}

#[test]
fn a_second_value_of_a_type_is_refused() -> Outcome {
    let container = Container::new();
    container.register(Health(1))?;
    assert_eq!(kind(container.register(Health(2))), ErrorKind::Duplicate);
    assert_eq!(container.resolve::<Health>()?.borrow().0, 1);
    Ok(())
}

#[test]
fn a_named_value_answers_only_to_its_name() -> Outcome {
    let container = Container::new();
    container.register_named("left", Sword)?;
    container.register_named("right", Bow)?;
    assert_eq!(container.resolve_named::<dyn Weapon>("right")?.borrow().name(), "bow");
    assert_eq!(kind(container.resolve::<Sword>()), ErrorKind::Missing);
    assert_eq!(kind(container.resolve_named::<Sword>("right")), ErrorKind::Missing);
    Ok(())
}

#[test]
fn a_child_shadows_its_parent_and_keeps_it_alive() -> Outcome {
    let parent = Container::new();
    parent.register(Sword)?;
    parent.register(Health(1))?;
    let child = parent.child();
    child.register(Bow)?;
    assert_eq!(child.resolve::<dyn Weapon>()?.borrow().name(), "bow");
    assert!(!parent.contains::<Bow>());
    assert_eq!(kind(child.unregister::<Health>()), ErrorKind::Missing);
    drop(parent);
    assert_eq!(child.resolve::<Health>()?.borrow().0, 1);
    Ok(())
}

#[test]
fn two_providers_of_a_trait_are_ambiguous_until_one_leaves() -> Outcome {
    let container = Container::new();
    container.register(Sword)?;
    container.register(Bow)?;
    assert_eq!(kind(container.resolve::<dyn Weapon>()), ErrorKind::Ambiguous);
    container.unregister::<Sword>()?;
    assert_eq!(container.resolve::<dyn Weapon>()?.borrow().name(), "bow");
    Ok(())
}

#[derive(Behavior, Default)]
struct Marks {
    #[inject]
    own: Dep<u8>,
    #[inject(parent)]
    parent: Dep<u8>,
    #[inject_global]
    global: Dep<u8>,
    #[inject(recursive)]
    all: Vec<Dep<u8>>,
}

#[test]
fn parents_stand_for_ancestors_and_the_outermost_for_the_globals() -> Outcome {
    let outer = Container::new();
    let middle = outer.child();
    let inner = middle.child();
    [&inner, &middle, &outer].into_iter().zip(1_u8..).try_for_each(|(it, n)| it.register(n))?;

    let mut marks = Marks::default();
    inner.inject(&mut marks)?;
    assert_eq!([marks.own, marks.parent, marks.global].map(|dep| *dep.borrow()), [1, 2, 3]);
    assert_eq!(Vec::from_iter(marks.all.iter().map(|dep| *dep.borrow())), [1, 2, 3]);
    Ok(())
}

#[test]
fn a_failed_injection_fills_no_field() -> Outcome {
    let (container, mut marks) = (Container::new(), Marks::default());
    container.register(1_u8)?;
    assert_eq!(container.inject(&mut marks).unwrap_err().field(), Some("Marks.parent"));
    assert!(!marks.own.is_alive() && marks.all.is_empty());
    Ok(())
}

#[test]
fn a_borrowed_value_cannot_be_unregistered() -> Outcome {
    let container = Container::new();
    container.register(Health(1))?;
    let health = container.resolve::<Health>()?;
    let _held = health.borrow();
    assert_eq!(kind(container.unregister::<Health>()), ErrorKind::Borrowed);
    assert!(container.contains::<Health>());
    Ok(())
}

#[test]
fn values_are_dropped_last_first_and_children_before_parents() -> Outcome {
    let parent = Container::new();
    parent.register_named("a", Noisy("first"))?;
    parent.register_named("b", Noisy("second"))?;
    let child = parent.child();
    child.register(Noisy("child"))?;
    drop((parent, child));
    assert_eq!(notes(), "drop child, drop second, drop first");
    Ok(())
}

#[test]
fn a_container_answers_alike_with_few_values_and_with_many() -> Outcome {
    let fillers: [fn(&Container) -> Outcome; 5] = [
        |container| container.register(1_u8),
        |container| container.register(1_u16),
        |container| container.register(1_u32),
        |container| container.register(1_u64),
        |container| container.register_named("spare", Sword),
    ];
    for count in 0..=fillers.len() {
        let container = Container::new();
        container.register(Sword)?;
        fillers[..count].iter().try_for_each(|fill| fill(&container))?;
        assert_eq!(container.resolve::<dyn Weapon>()?.borrow().name(), "sword");
        assert_eq!(kind(container.register(Sword)), ErrorKind::Duplicate);
        container.register(Bow)?;
        assert_eq!(kind(container.resolve::<dyn Weapon>()), ErrorKind::Ambiguous);
        container.unregister::<Sword>()?;
        assert!(!container.contains::<Sword>());
        assert_eq!(container.resolve::<dyn Weapon>()?.borrow().name(), "bow");
    }
    Ok(())
}
