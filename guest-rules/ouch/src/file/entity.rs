//! Reads vanilla's entity predicate.

use tussle_quicktext::snbt;
use tussle_sdk::Vector;

use super::Reader;
use super::json::{Flaw, Json};
use crate::ids::{IdSet, Name};
use crate::predicate::entity::{Range, Test};

const ANY: Range = f64::NEG_INFINITY..=f64::INFINITY;

type Read = fn(&mut Reader<'_>, &Json) -> Result<Vec<Test>, Flaw>;

const KEYS: [(&str, Read); 13] = [
    ("type", |_, json| Ok(vec![Test::Kind(json.id_set()?)])),
    ("flags", |reader, json| reader.flags(json)),
    ("team", |_, json| Ok(vec![Test::Team(json.string()?.into())])),
    ("equipment", |reader, json| reader.equipment(json)),
    ("effects", |reader, json| reader.statuses(json)),
    ("location", |reader, json| reader.location(json)),
    ("movement", |reader, json| reader.movement(json)),
    ("distance", |reader, json| {
        let keys = ["x", "y", "z", "horizontal", "absolute"];
        reader.each(json, &keys, &[], |reader, _, range| reader.range(range).map(Test::Distance))
    }),
    ("periodic_tick", |_, json| {
        Ok(vec![Test::AgeIsMultipleOf(json.number_in(1.0..=i32::MAX.into())?.trunc())])
    }),
    ("vehicle", |reader, json| reader.related(json, "vehicle")),
    ("passenger", |reader, json| reader.related(json, "passenger")),
    ("targeted_entity", |reader, json| reader.related(json, "target")),
    ("nbt", |reader, json| reader.nbt(json)),
];

/// Each is `is_` and the name of a property.
const FLAGS: [&str; 9] = [
    "is_on_fire",
    "is_sneaking",
    "is_sprinting",
    "is_swimming",
    "is_baby",
    "is_on_ground",
    "is_flying",
    "is_in_water",
    "is_fall_flying",
];

impl Reader<'_> {
    pub(super) fn entity_tests(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let impractical = [
            "slots",
            "components",
            "predicates",
            "type_specific",
            "stepping_on",
            "movement_affected_by",
        ];
        self.check_supported_keys(json, &KEYS.map(|(key, _)| key), &impractical)?;
        let mut tests = Vec::new();
        for (key, read) in KEYS {
            if let Some(value) = json.get(key) {
                tests.extend(read(self, value)?);
            }
        }
        Ok(tests)
    }

    /// `impractical` are keys that vanilla has, but that need more of the game than a snapshot.
    fn check_supported_keys(
        &mut self,
        json: &Json,
        keys: &[&str],
        impractical: &[&str],
    ) -> Result<(), Flaw> {
        for member in impractical.iter().filter_map(|key| json.get(key)) {
            self.unsupported(member, &format!("`{}`", member.key));
        }
        self.check_keys(json, &[keys, impractical].concat())
    }

    /// Makes a test of each of these keys that an object has.
    fn each(
        &mut self,
        json: &Json,
        keys: &[&str],
        impractical: &[&str],
        read: fn(&mut Self, &str, &Json) -> Result<Test, Flaw>,
    ) -> Result<Vec<Test>, Flaw> {
        self.check_supported_keys(json, keys, impractical)?;
        let members = keys.iter().filter_map(|key| json.get(key));
        members.map(|member| read(self, &member.key, member)).collect()
    }

    /// A number, or `{min, max}` with either left out.
    fn range(&mut self, json: &Json) -> Result<Range, Flaw> {
        if let Ok(number) = json.number() {
            return Ok(number..=number);
        }
        self.check_keys(json, &["min", "max"])
            .map_err(|_| json.must_be("a number, or an object with `min` or `max`"))?;
        let end = |key, open: &f64| json.get(key).map_or(Ok(*open), Json::number);
        Ok(end("min", ANY.start())?..=end("max", ANY.end())?)
    }

    fn optional_range(&mut self, json: &Json, key: &str) -> Result<Range, Flaw> {
        json.get(key).map_or(Ok(ANY), |range| self.range(range))
    }

    fn flags(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        self.each(json, &FLAGS, &[], |_, key, wanted| {
            Ok(Test::Flag(Name::new(key.trim_start_matches("is_")), wanted.boolean()?))
        })
    }

    fn equipment(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let slots = ["head", "chest", "legs", "feet", "body", "mainhand", "offhand"];
        self.each(json, &slots, &[], |reader, slot, item| {
            let impractical = ["components", "predicates", "enchantments", "nbt", "tag"];
            reader.check_supported_keys(item, &["items", "count"], &impractical)?;
            Ok(Test::Equipment {
                slot: Name::new(slot),
                items: item.get("items").map(Json::id_set).transpose()?,
                count: reader.optional_range(item, "count")?,
            })
        })
    }

    fn statuses(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let mut tests = Vec::new();
        for status in json.members()? {
            self.check_supported_keys(status, &["amplifier", "duration"], &["ambient", "visible"])?;
            let id = status.clean_id(&status.key)?;
            let amplifier = self.optional_range(status, "amplifier")?;
            tests.push(Test::Status { level: Name::new(format!("status/{id}")), amplifier });
            if let Some(duration) = status.get("duration") {
                tests.push(Test::Number(
                    Name::new(format!("status_ticks/{id}")),
                    self.range(duration)?,
                ));
            }
        }
        Ok(tests)
    }

    fn location(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let impractical = ["block", "fluid", "light", "structures", "smokey", "can_see_sky"];
        self.check_supported_keys(json, &["position", "dimension", "biomes"], &impractical)?;
        let mut tests = Vec::new();
        if let Some(position) = json.get("position") {
            tests = self.each(position, &["x", "y", "z"], &[], |reader, axis, range| {
                Ok(Test::Position(measure(axis), reader.range(range)?))
            })?;
        }
        if let Some(dimension) = json.get("dimension") {
            tests.push(Test::OneOf(Name::new("world"), vec![dimension.id()?]));
        }
        if let Some(biomes) = json.get("biomes") {
            match biomes.id_set()? {
                IdSet::Listed(ids) => tests.push(Test::OneOf(Name::new("biome"), ids)),
                IdSet::Tagged(_) => self.unsupported(biomes, "a `#tag` of biomes"),
            }
        }
        Ok(tests)
    }

    fn movement(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let keys = ["x", "y", "z", "speed", "horizontal_speed", "vertical_speed", "fall_distance"];
        self.each(json, &keys, &[], |reader, key, range| {
            Ok(match key {
                "fall_distance" => Test::Number(Name::new(key), reader.range(range)?),
                _ => Test::Velocity(measure(key), reader.range(range)?),
            })
        })
    }

    fn related(&mut self, json: &Json, relation: &str) -> Result<Vec<Test>, Flaw> {
        Ok(vec![Test::Related(Name::new(relation), self.entity_tests(json)?)])
    }

    /// Of an entity's NBT, a snapshot has only the tags.
    fn nbt(&mut self, json: &Json) -> Result<Vec<Test>, Flaw> {
        let Some(serde_json::Value::Object(mut data)) = json.string().ok().and_then(snbt::parse)
        else {
            self.unsupported(json, "`nbt` that is not a string such as \"{Tags:[boss]}\"");
            return Ok(Vec::new());
        };
        let tags = data.remove("Tags").map(serde_json::from_value::<Vec<String>>).transpose();
        match tags {
            Ok(tags) if data.is_empty() && tags.as_ref().is_none_or(|tags| !tags.is_empty()) => {
                let tags = tags.iter().flatten();
                tags.map(|tag| Ok(Test::Tag(Name::new(json.checked_name(tag)?)))).collect()
            }
            _ => {
                self.unsupported(json, "`nbt` other than a list of `Tags`");
                Ok(Vec::new())
            }
        }
    }
}

fn measure(key: &str) -> fn(Vector) -> f64 {
    match key {
        "x" => |vector| vector.x,
        "y" => |vector| vector.y,
        "z" => |vector| vector.z,
        "horizontal_speed" => |vector| Vector { y: 0.0, ..vector }.length(),
        "vertical_speed" => |vector| vector.y.abs(),
        _ => Vector::length,
    }
}
