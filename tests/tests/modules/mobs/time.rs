use serde_json::{Value, json};

use super::{column, hit, mob, mobs, pass, player, reload};

#[test]
fn a_cooldown_belongs_to_one_entity_and_ends() {
    let mut map = mobs("rules.r = { on = 'hit', cooldown = '3t', do = { heal = 1 } }");
    let mut fires_after = |ticks, id| {
        pass(&mut map, ticks, &mob(100.0), &[]);
        !map.effects(hit("damaged", json!({ "attacker": player(id, 0.0) }))).is_empty()
    };
    let fired = [fires_after(0, 1), fires_after(2, 1), fires_after(0, 2), fires_after(1, 1)];
    assert_eq!(fired, [true, false, true, true]);
}

#[test]
fn a_wait_goes_on_with_the_edited_list() {
    let file = |before, after| {
        format!(
            "rules.r = {{ on = 'damaged', do = [{before} {{ wait = '3t' }}, {{ damage = '{after}', to = 'attacker' }}] }}"
        )
    };
    let mut map = mobs(&file("", "amount"));
    map.send(hit("damaged", json!({})));
    reload(&mut map, &file("{ heal = 1 }, { heal = 2 },", "amount * 2"));
    assert_eq!(pass(&mut map, 2, &mob(100.0), &[]), [Value::Null; 0]);
    let effects = pass(&mut map, 5, &mob(100.0), &[]);
    assert_eq!(
        (column(&effects, "amount"), column(&effects, "target")),
        (json!([16.0]), json!([1]))
    );
}

#[test]
fn a_wait_that_begins_at_a_death_outlasts_the_mob() {
    let mut map = mobs(
        "rules.r = { on = 'death', do = [
            { wait = '2t' }, { explosion = 1 }, { message = '${self} by ${attacker}', to = 'everyone' },
         ] }
         rules.lost = { on = 'hurt', do = [{ wait = '2t' }, { heal = 1 }] }",
    );
    let victim = json!({ "victim": { "name": "Bob", "position": [4, 5, 6] } });
    map.send(hit("hurt", victim.clone()));
    map.send(hit("death", victim));
    map.send(json!({ "event": "remove", "entity": mob(0.0) }));
    let effects = pass(&mut map, 3, &mob(0.0), &[]);
    assert_eq!(column(&effects, "effect"), json!(["explosion", "message"]));
    assert_eq!(
        (&effects[0]["position"], &effects[1]["plain"]),
        (&json!([4.0, 5.0, 6.0]), &json!("Bob by P1"))
    );
}

#[test]
fn timers_follow_reloads_for_the_map_and_for_players() {
    let mut map = mobs("");
    map.send(json!({ "event": "join", "entity": player(1, 0.0) }));
    let file = "variables.n = 0
        rules.count = { every = '2t', do = { add = 'map.n' } }
        rules.tell = { every = '5t', for = 'players', do = { message = '${map.n}' } }";
    reload(&mut map, file);
    let told = |map: &mut _, ticks| column(&pass(map, ticks, &player(1, 0.0), &[]), "plain");
    assert_eq!(told(&mut map, 6), json!(["2"]));
    reload(
        &mut map,
        &file.replace("'2t'", "'1h'").replace("'5t'", "'1t'").replace("${map.n}", "x"),
    );
    assert_eq!(told(&mut map, 3).as_array().unwrap().last(), Some(&json!("x")));
    map.send(json!({ "event": "leave", "entity": player(1, 0.0) }));
    assert_eq!(told(&mut map, 10), json!([]));
}

#[test]
fn a_variable_whose_type_was_changed_starts_again() {
    let mut map = mobs("variables.v = 0\nrules.r = { on = 'hurt', do = { add = 'self.v' } }");
    map.send(hit("hurt", json!({})));
    reload(
        &mut map,
        "variables.v = 'new'\nrules.r = { on = 'hurt', do = { message = '${self.v}', to = 'attacker' } }",
    );
    assert_eq!(column(&map.effects(hit("hurt", json!({}))), "plain"), json!(["new"]));
}

#[test]
fn a_spawner_replaces_a_mob_that_the_host_has_lost() {
    let mut map = mobs("spawners.s = { mob = 'pig', at = [1, 2, 3], cooldown = '5t' }");
    let pig = json!({ "id": 9, "kind": "minecraft:pig" });
    let cause = pass(&mut map, 2, &pig, &[])[0]["cause"].take();
    let effects = map.effects(json!({ "event": "spawn", "entity": pig, "cause": cause }));
    assert_eq!(column(&effects, "tag"), json!(["mobs.from.s"]));
    assert_eq!(pass(&mut map, 12, &pig, &[]), [Value::Null; 0]);
    map.send(json!({ "event": "remove", "entity": pig }));
    assert_eq!(column(&pass(&mut map, 5, &pig, &[]), "position"), json!([[1.0, 2.0, 3.0]]));
}
