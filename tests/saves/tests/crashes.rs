//! Real writers on a real folder: killed, and racing each other.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Instant;

use memento::MemoryStorage;
use memento::prelude::*;
use saves_tests::Ledger;

use crate::support::*;

fn start_writer(folder: &Folder, first: u64, count: u64) -> std::io::Result<Child> {
    let numbers = [first, count].map(|number| number.to_string());
    Command::new(WRITER).arg(folder.path()).args(numbers).stdout(Stdio::piped()).spawn()
}

#[test]
fn a_writer_killed_a_thousand_times_leaves_the_old_save_or_the_new() -> Outcome {
    let saves = Folder::after_saves(3);
    let started = Instant::now();
    Ledger::save(&saves, 4)?;
    let mut one_save = started.elapsed();

    let mut random = fastrand::Rng::with_seed(1);
    let (mut on_disk, mut killed_in_a_write) = (4, 0);
    for _ in 0..1000 {
        let started = Instant::now();
        let mut writer = start_writer(&saves, on_disk + 1, 10_000)?;
        let mut reports = BufReader::new(writer.stdout.take().unwrap()).lines();
        // After its first report the writer does nothing but save.
        let first = reports.next().ok_or("the writer failed")?;
        one_save = one_save.min(started.elapsed());
        thread::sleep(one_save.mul_f64(random.f64()));
        writer.kill()?;
        writer.wait()?;
        let reported: u64 = reports.last().unwrap_or(first)?.parse()?;

        on_disk = Ledger::load(&saves)?;
        assert!(on_disk == reported || on_disk == reported + 1, "{reported} became {on_disk}");
        for backup in saves.files().iter().filter(|file| file.contains(".bak")) {
            assert!(saves.number_in(backup) <= on_disk);
        }
        killed_in_a_write += u32::from(saves.file(".saving").exists());
    }
    println!("{killed_in_a_write} kills left a half-made file");
    assert!(killed_in_a_write > 0, "no kill came in the middle of a write");

    Ledger::save(&saves, 0)?;
    assert_eq!(saves.files(), ["slot.bak1", "slot.bak2", "slot.json"]);
    Ok(())
}

#[test]
fn two_processes_on_one_slot_leave_one_whole_save() -> Outcome {
    let saves = Folder::after_saves(1);
    let mut writers = [start_writer(&saves, 100, 100)?, start_writer(&saves, 200, 100)?];
    while writers.iter_mut().any(|writer| writer.try_wait().unwrap().is_none()) {
        Ledger::load(&saves)?;
    }
    for writer in &mut writers {
        assert!(writer.wait()?.success());
    }
    assert!(matches!(Ledger::load(&saves)?, 199 | 299));
    assert_eq!(saves.files(), ["slot.bak1", "slot.bak2", "slot.json"]);
    Ok(())
}

#[test]
fn two_threads_on_one_slot_leave_one_whole_save() -> Outcome {
    let (folder, memory) = (Folder::new(), Saves::new(MemoryStorage::new()));
    for (one, other) in [(&*folder, &Saves::at(folder.path())), (&memory, &memory)] {
        Ledger::save(one, 1)?;
        thread::scope(|scope| {
            let writers = [(one, 100..200), (other, 200..300)].map(|(saves, numbers)| {
                scope.spawn(move || numbers.for_each(|n| Ledger::save(saves, n).unwrap()))
            });
            while !writers.iter().all(|writer| writer.is_finished()) {
                Ledger::load(one).unwrap();
                assert!(one.list().unwrap()[0].damage().is_none());
            }
        });
        assert!(matches!(Ledger::load(one)?, 199 | 299));
    }
    Ok(())
}
