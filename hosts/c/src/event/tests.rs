use std::ffi::CString;

use serde_json::json;
use tussle_engine::Event;

use super::*;
use crate::{TussleBytes, TussleSymbol, tussle_symbol};

fn symbol(name: &str) -> TussleSymbol {
    // SAFETY: the string ends in NUL.
    unsafe { tussle_symbol(CString::new(name).unwrap().as_ptr()) }
}

fn zeroed<T>() -> T {
    // SAFETY: it is used only for the structs of `layout`, for which all zeros is the default.
    unsafe { std::mem::zeroed() }
}

fn bytes(text: &'static [u8]) -> TussleBytes {
    TussleBytes { data: text.as_ptr().cast(), length: text.len() }
}

fn copy(scratch: &mut Scratch, given: &TussleEvent) -> Result<Event> {
    // SAFETY: the tests' events point to locals that are still alive.
    unsafe { scratch.event(given) }.cloned()
}

fn mob(id: u64) -> TussleEntity {
    TussleEntity { id_low: id, kind: symbol("a:mob"), health: 20.0, max_health: 20.0, ..zeroed() }
}

#[test]
fn an_event_is_its_json_twin_whatever_came_before() {
    let names = [symbol("x"), symbol("y")];
    let property = |key, sort| TussleProperty {
        key: symbol(key),
        sort,
        number: 2.5,
        text: names[0],
        list_count: 2,
        list: names.as_ptr(),
    };
    let properties =
        [("n", 0), ("b", 1), ("t", 2), ("l", 3)].map(|(key, sort)| property(key, sort));
    let sword = TussleItem {
        id: symbol("a:sword"),
        slot: symbol("mainhand"),
        count: 2,
        metadata: -3,
        damageable: 1,
        tag_count: 1,
        tags: names.as_ptr(),
        name: bytes(b"Sting"),
        components: bytes(br#"{"k":[1]}"#),
    };
    let others = [3, 4].map(|id| TussleEntity { relation: symbol("passenger"), ..mob(id) });
    let player = TussleEntity {
        id_high: 1,
        flags: TUSSLE_ENTITY_UUID | TUSSLE_ENTITY_PLAYER,
        position: [1.0, 2.0, 3.0],
        name: bytes("Zoë".as_bytes()),
        tags: names.as_ptr(),
        tag_count: 2,
        properties: properties.as_ptr(),
        property_count: 4,
        equipment: &sword,
        equipment_count: 1,
        related: others.as_ptr(),
        related_count: 2,
        ..mob(2)
    };
    let (plain, cause) =
        (mob(-1_i64 as u64), TussleCause { chain: 7, depth: 1, label: bytes(b"thorns") });
    let origin = [4.0, 5.0, 6.0];
    let full = TussleEvent {
        kind: TUSSLE_EVENT_HURT,
        stage: TUSSLE_STAGE_FINAL,
        amount: 4.5,
        damage_type: symbol("a:cut"),
        difficulty: symbol("hard"),
        reason: names[1],
        explain: 1,
        subject: &player,
        attacker: &plain,
        source: &others[0],
        item: &sword,
        origin: origin.as_ptr(),
        cause: &cause,
        damage_tags: names.as_ptr(),
        damage_tag_count: 2,
        notes: properties.as_ptr(),
        note_count: 1,
        nearby: others.as_ptr(),
        nearby_count: 2,
        size: 0,
    };
    let bare = TussleEvent { kind: TUSSLE_EVENT_HEAL, amount: 1.0, subject: &plain, ..zeroed() };

    let mob = |id: i64| json!({"id": id, "kind": "a:mob"});
    let sword = json!({
        "id": "a:sword", "count": 2, "metadata": -3, "damageable": true, "tags": ["x"],
        "name": "Sting", "components": {"k": [1]},
    });
    let player = json!({
        "id": "00000000-0000-0001-0000-000000000002", "kind": "a:mob", "player": true, "name": "Zoë",
        "position": [1, 2, 3], "tags": ["x", "y"], "equipment": {"mainhand": sword},
        "properties": {"n": 2.5, "b": true, "t": "x", "l": ["x", "y"]},
        "related": {"passenger": [mob(3), mob(4)]},
    });
    let full_json = json!({
        "event": "hurt", "stage": "final", "amount": 4.5, "damage_type": "a:cut", "difficulty": "hard",
        "reason": "y", "explain": true, "victim": player, "attacker": mob(-1), "source": mob(3),
        "weapon": sword, "origin": [4, 5, 6], "cause": {"chain": 7, "depth": 1, "label": "thorns"},
        "damage_tags": ["x", "y"], "notes": {"n": 2.5}, "nearby": [mob(3), mob(4)],
    });
    let bare_json = json!({"event": "heal", "amount": 1, "entity": mob(-1)});

    let (full, bare) = ((&full, &full_json), (&bare, &bare_json));
    let mut scratch = Scratch::default();
    for (given, json) in [full, full, bare, bare, full, bare] {
        assert_eq!(copy(&mut scratch, given).unwrap(), Event::from_json(json.to_string()).unwrap());
    }
}

#[test]
fn a_mistake_names_its_field() {
    let message = |subject: TussleEntity| {
        let given = TussleEvent { kind: TUSSLE_EVENT_HURT, subject: &subject, ..zeroed() };
        copy(&mut Scratch::default(), &given).unwrap_err().message
    };
    assert_eq!(message(TussleEntity { kind: 0, ..mob(1) }), "kind: 0 is not from tussle_symbol");
    assert!(message(TussleEntity { flags: 4, ..mob(1) }).starts_with("flags: "));
    assert_eq!(message(TussleEntity { tag_count: 1, ..mob(1) }), "tags: is NULL or misaligned");
    assert!(
        message(TussleEntity { name: bytes(b"\xFF"), ..mob(1) }).starts_with("name: invalid utf-8")
    );
    assert!(
        message(TussleEntity { property_count: u32::MAX, ..mob(1) }).ends_with("the limit is 1024")
    );
}
