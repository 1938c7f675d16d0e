use tussle_engine::{Engine, Entity, Event, MapOptions, MapSource, Settings};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let engine = Engine::new(Settings::with_stock(tussle_stock::MODULES))?;
    // A server passes the path of a map's folder instead.
    let source = MapSource::default().with_file("map.toml", "[[rules]]\nmodule = 'dolphin'");
    let mut map = engine.open(source, MapOptions::default())?;

    let (alex, dolphin) = (Entity::player(1, "Alex"), Entity::new(2, "minecraft:dolphin"));
    let bite = Event::hurt(alex, "minecraft:mob_attack", 4.5).by(dolphin).on("hard");
    let outcome = map.handle(&bite)?;
    assert_eq!(outcome.amount, 9.0);
    println!("{}", outcome.to_json());
    Ok(())
}
