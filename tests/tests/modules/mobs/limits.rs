use serde_json::{Value, json};
use tussle_tests::options;

use super::{column, hit, mobs, open};
use crate::piped::Piped;

/// The fuel of one hit, once the module has warmed up.
fn fuel(map: &mut Piped, event: &Value) -> f64 {
    let mut total_after_a_hit = || {
        map.send(event.clone());
        map.0.stats().modules[0].events.iter().map(|event| event.fuel).sum::<u64>() as f64
    };
    let before = total_after_a_hit();
    total_after_a_hit() - before
}

#[test]
fn a_bad_number_skips_its_action_and_nothing_else() {
    for bad in ["1 / (amount - 8)", "sqrt(-amount)", "amount ^ 1000", "attacker.armor"] {
        let file = format!(
            "variables.n = 0
             rules.never = {{ on = 'hurt', if = '{bad} > 0', do = {{ cancel = true }} }}
             rules.r = {{ on = 'hurt', cooldown = '({bad}) * 1s', do = [
                {{ amount = '{bad}' }}, {{ explosion = '{bad}' }}, {{ sound = 'a', at = ['{bad}', 0, 0] }},
                {{ set = 'self.n', value = '{bad}' }}, {{ message = '${{self.n}}${{{bad}}}', to = 'attacker' }},
             ] }}"
        );
        let outcome = mobs(&file).send(hit("hurt", json!({})));
        assert_eq!((&outcome["amount"], &outcome["cancelled"]), (&json!(8.0), &json!(false)));
        let effects = outcome["effects"].as_array().unwrap();
        assert_eq!((effects.len(), column(effects, "plain")), (1, json!(["0"])), "{bad}");
    }
}

#[test]
fn numbers_out_of_range_are_brought_in_and_far_places_do_no_harm() {
    let mut map = mobs(
        "mobs.a = { kind = 'zombie', resist.player_attack = -100, threat = true, boss_bar = true, phases.p.below = 0.5 }
         rules.r = { on = ['hurt', 'damaged'], do = [
            { explosion = 'amount' }, { status = 'speed', level = 'amount', duration = 'amount * 1t' },
            { knockback = 1, to = 'attacker' }, { launch = 'arrow', at = 'attacker' },
            { teleport = 'self', offset = ['amount', 0, 0] }, { heal = '-amount' },
         ] }",
    );
    let extremes = json!({
        "amount": 1e308, "attacker": { "position": [-1.7e308, 0, 0] },
        "victim": { "position": [1.7e308, 0, 0], "max_health": 0 },
    });
    for event in ["hurt", "damaged"] {
        let effects = map.effects(hit(event, extremes.clone()));
        assert_eq!(
            (column(&effects, "power"), column(&effects, "level")),
            (json!([32.0]), json!([255]))
        );
        assert_eq!(column(&effects, "velocity"), json!([]));
    }
}

#[test]
fn a_runaway_list_is_cut_short_without_a_fault() {
    let file = "actions.later = [{ heal = 1 }, { wait = '1s' }]
        actions.more = [{ heal = 1 }, { run = 'later', times = 1000 }]
        rules.r = { on = 'damaged', do = { run = 'more', times = 1000 } }
        rules.next = { on = 'damaged', do = { add_tag = 'reached' } }";
    let effects = open(file, options()).effects(hit("damaged", json!({})));
    assert!((50..=1000).contains(&effects.len()), "{}", effects.len());
    assert_eq!(column(&effects, "tag"), json!(["reached"]));
}

#[test]
fn a_thousand_rules_about_other_mobs_add_little_fuel_to_a_hit() {
    let own =
        "mobs.a = { kind = 'zombie', rules.r = { on = 'hurt', do = { amount = 'amount / 2' } } }\n";
    let others = (0..1000).map(|n| match n % 3 {
        0 => format!("mobs.m{n} = {{ kind = 'zombie', rules.r = {{ on = 'hurt', do = {{ heal = {n} }} }} }}\n"),
        1 => format!("rules.r{n} = {{ on = 'attack', for = 'mod:m{n}', do = {{ heal = {n} }} }}\n"),
        _ => format!("rules.r{n} = {{ on = 'hurt', for = '#m{n}', do = {{ heal = {n} }} }}\n"),
    });
    let event = hit("hurt", json!({}));
    let alone = fuel(&mut open(own, options()), &event);
    let among =
        fuel(&mut open(&others.fold(own.to_owned(), |all, one| all + &one), options()), &event);
    assert!(among < alone * 1.5, "{among} against {alone}");
}
