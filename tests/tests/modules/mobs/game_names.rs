//! Checking the game's names stays within start-up's fuel.

use tussle_tests::options;

use super::open;

#[test]
fn thousands_of_unknown_sounds_load_and_give_few_warnings() {
    for (namespace, padding, warnings) in
        [("minecraft:", 80, 0), ("minecraft:", 220, 0), ("", 0, 100)]
    {
        let name = format!("{namespace}entity.boss.roar{}", "r".repeat(padding));
        let list = |n| format!("actions.a{n} = [{{ sound = '{name}{n}' }}]\n");
        let map = open(&(0..2000).map(list).collect::<String>(), options());
        assert_eq!(map.0.warnings().len(), warnings, "{name}");
    }
}
