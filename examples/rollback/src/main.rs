//! Rollback netcode with ggrs: its sync test, then two peers over a bad network.
//!
//! Run it with `cargo run -p rollback`. Start reading at `driver.rs`.

mod driver;
mod game;
mod socket;

use std::time::Duration;

use driver::{Driver, Netcode};
use game::{PLAYERS, Tally, keys_of};
use ggrs::{GgrsError, GgrsEvent, P2PSession, PlayerType, SessionBuilder, SessionState};
use socket::{LossySocket, Network};

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

const FRAMES: i32 = 300;
/// How far a peer may run ahead of the inputs that it has.
const PREDICTION: i32 = 8;

fn main() -> Outcome<()> {
    let alone = sync_test(Driver::new()?, |_| ())?;
    println!("sync test: {FRAMES} frames, {} rollbacks, no mismatch", alone.rollbacks);

    let (peers, dropped) = two_peers(1)?;
    println!("two peers: {dropped} packets lost");
    for (player, peer) in peers.iter().enumerate() {
        let tally = peer.engine.global::<Tally>()?;
        let Tally { shots, hits } = *tally.borrow();
        println!(
            "  peer {player}: {} rollbacks, {shots} shots, hits {hits:?}, frame {FRAMES} is {:016x}",
            peer.rollbacks, peer.checksums[FRAMES as usize],
        );
    }
    Ok(())
}

/// In every frame ggrs rolls back, plays again and compares the checksums.
fn sync_test(mut driver: Driver, mut after_frame: impl FnMut(&mut Driver)) -> Outcome<Driver> {
    let mut session =
        SessionBuilder::<Netcode>::new().with_check_distance(7).start_synctest_session()?;
    for frame in 0..FRAMES {
        for player in 0..PLAYERS {
            session.add_local_input(player, keys_of(player, frame))?;
        }
        driver.serve(session.advance_frame()?)?;
        after_frame(&mut driver);
    }
    Ok(driver)
}

/// Plays until both peers are sure of `FRAMES` frames. Also returns how many packets were lost.
fn two_peers(seed: u64) -> Outcome<([Driver; PLAYERS], u32)> {
    let network = Network::new(seed);
    let connect = |address| connect(LossySocket { network: network.clone(), address });
    let mut sessions = [connect(0)?, connect(1)?];
    let mut drivers = [Driver::new()?, Driver::new()?];

    while sessions.iter().any(|session| session.current_frame() <= FRAMES + 2 * PREDICTION) {
        network.borrow_mut().tick();
        for player in 0..PLAYERS {
            step(player, &mut sessions[player], &mut drivers[player])?;
        }
        // ggrs sends lost packets again by the clock.
        std::thread::sleep(Duration::from_millis(1));
    }
    let dropped = network.borrow().dropped;
    Ok((drivers, dropped))
}

fn connect(socket: LossySocket) -> Result<P2PSession<Netcode>, GgrsError> {
    let other = 1 - socket.address;
    SessionBuilder::new()
        .with_max_prediction_window(PREDICTION as usize)
        .with_desync_detection_mode(ggrs::DesyncDetection::On { interval: 10 })
        .with_disconnect_timeout(Duration::from_secs(60))
        .add_player(PlayerType::Local, socket.address)?
        .add_player(PlayerType::Remote(other), other)?
        .start_p2p_session(socket)
}

fn step(player: usize, session: &mut P2PSession<Netcode>, driver: &mut Driver) -> Outcome<()> {
    session.poll_remote_clients();
    for event in session.events() {
        match event {
            GgrsEvent::DesyncDetected { frame, .. } => Err(format!("desync in frame {frame}"))?,
            GgrsEvent::Disconnected { .. } => Err("the other peer has gone")?,
            _ => {}
        }
    }
    if session.current_state() == SessionState::Running {
        session.add_local_input(player, keys_of(player, session.current_frame()))?;
        driver.serve(session.advance_frame()?)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use memento::prelude::*;

    use super::*;

    /// The checksums of the same match with no network and no rollback.
    fn played_straight() -> Outcome<Vec<u64>> {
        let mut driver = Driver::new()?;
        let mut checksums = Vec::new();
        for frame in 0..=FRAMES {
            checksums.push(driver.engine.snapshot()?.checksum());
            driver.advance([keys_of(0, frame), keys_of(1, frame)])?;
        }
        let tally = driver.engine.global::<Tally>()?;
        assert!(tally.borrow().shots > 50 && tally.borrow().hits.iter().all(|&hits| hits > 0));
        Ok(checksums)
    }

    #[test]
    fn the_sync_test_passes() -> Outcome<()> {
        let driver = sync_test(Driver::new()?, |_| ())?;
        assert!(driver.rollbacks > 250);
        assert_eq!(driver.checksums, played_straight()?[..FRAMES as usize]);
        Ok(())
    }

    #[test]
    fn the_sync_test_catches_a_change_outside_the_frame() -> Outcome<()> {
        let cheat = |driver: &mut Driver| {
            driver.engine.global::<Tally>().unwrap().borrow_mut().hits[0] += 1;
        };
        let error = sync_test(Driver::new()?, cheat).err().ok_or("it went unnoticed")?;
        assert!(matches!(error.downcast_ref(), Some(GgrsError::MismatchedChecksum { .. })));
        Ok(())
    }

    #[test]
    fn peers_on_a_bad_network_agree_on_every_frame() -> Outcome<()> {
        let (peers, dropped) = two_peers(7)?;
        assert!(dropped > 50);
        for peer in peers {
            assert!(peer.rollbacks > 10);
            assert_eq!(peer.checksums[..=FRAMES as usize], played_straight()?);
        }
        Ok(())
    }
}
