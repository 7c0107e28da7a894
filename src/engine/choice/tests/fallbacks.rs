//! Tests what the chooser does when engines give up.

use super::*;

/// Has each engine that is chosen give up for the next reason. Returns them, and the final error.
fn fall_through(mut chooser: Chooser, reasons: &[GaveUp]) -> (Vec<Slot>, Option<RunError>) {
    let (mut slots, mut error) = (Vec::new(), None);
    for &reason in reasons {
        assert_eq!(error, None);
        let turn = chooser
            .next_turn(&1000u32.into(), &mut Idle::default())
            .unwrap();
        slots.push(turn.slot);
        error = chooser.gave_up(turn.slot, reason).err();
    }
    (slots, error)
}

#[test]
fn streams_give_way_to_tiles_and_tiles_to_hashlife() {
    let on_streams = Chooser {
        rival: Some(Slot::Streams),
        ..life_chooser("")
    };
    let reasons = [GaveUp::Crowded, GaveUp::TooLarge, GaveUp::OutOfMemory];
    let slots = vec![Slot::Streams, Slot::Direct, Slot::HashLife];
    assert_eq!(
        fall_through(on_streams, &reasons),
        (slots, Some(RunError::OutOfMemory))
    );
}

#[test]
fn the_reason_of_a_lone_engine_becomes_the_error() {
    for (words, slot, reason, error) in [
        (
            "no-hashlife",
            Slot::Direct,
            GaveUp::TooLarge,
            RunError::TooLargeForTiles,
        ),
        (
            "streams",
            Slot::Streams,
            GaveUp::Unsupported,
            RunError::NoEngine,
        ),
        (
            "hashlife",
            Slot::HashLife,
            GaveUp::OutOfMemory,
            RunError::OutOfMemory,
        ),
    ] {
        assert_eq!(
            fall_through(life_chooser(words), &[reason]),
            (vec![slot], Some(error))
        );
    }
}
