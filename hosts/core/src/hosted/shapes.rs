//! The points of a particle effect's shape.

use std::f64::consts::TAU;

use tussle_engine::{Effect, Vector};

use crate::geometry::{UP, across, direction, length, on_circle, plus, times};

/// The most particles in one effect.
const MAX_PARTICLES: u32 = 4096;

/// How far a helix goes in one turn.
const HELIX_PITCH: f64 = 2.0;

/// Points that each turn by this much from the last spread evenly.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

/// Where an effect's particles go, if it has a shape. Its count is lowered to fit.
#[inline]
pub fn shape_points(effect: &mut Effect) -> Vec<Vector> {
    let Effect::Particle { shape: Some(shape), position, count, radius, extent, points, .. } =
        effect
    else {
        return Vec::new();
    };
    *count = (*count).min(MAX_PARTICLES / (*points).max(1));
    let offset = |index| offset(shape, *radius, extent.unwrap_or_default(), index, *points);
    (0..*points).map(|index| plus(*position, offset(index))).collect()
}

/// How far one of so many points is from the shape's place.
fn offset(shape: &str, radius: f64, extent: Vector, index: u32, points: u32) -> Vector {
    let (index, points) = (f64::from(index), f64::from(points));
    // What is closed does not come back to its start, and what is open has a point at each end.
    let (around, along) = (index / points, index / (points - 1.0).max(1.0));
    let plane = across(direction(extent).unwrap_or(UP));
    match shape {
        "ring" => times(on_circle(plane, TAU * around), radius),
        "sphere" => {
            let height = 1.0 - (2.0 * index + 1.0) / points;
            let level =
                times(on_circle(across(UP), GOLDEN_ANGLE * index), (1.0 - height * height).sqrt());
            times(plus(level, times(UP, height)), radius)
        }
        "helix" => {
            let angle = TAU * along * length(extent) / HELIX_PITCH;
            plus(times(extent, along), times(on_circle(plane, angle), radius))
        }
        "box" => on_edges(extent.map(f64::abs), (index + 0.5) / points),
        _ => times(extent, along),
    }
}

/// The point that is this part of the way along all the edges of a box. A flat box has only four.
fn on_edges(reach: Vector, part: f64) -> Vector {
    let ends =
        |axis: usize| [-reach[axis], reach[axis]].into_iter().skip((reach[axis] == 0.0).into());
    let edges = (0..3).flat_map(|axis| {
        let (second, third) = ((axis + 1) % 3, (axis + 2) % 3);
        ends(second).flat_map(move |a| ends(third).map(move |b| (axis, [a, b])))
    });
    let mut left = part * edges.clone().map(|(axis, _)| 2.0 * reach[axis]).sum::<f64>();
    for (axis, [a, b]) in edges {
        if left < 2.0 * reach[axis] {
            let mut point = [left - reach[axis], a, b];
            point.rotate_right(axis);
            return point;
        }
        left -= 2.0 * reach[axis];
    }
    reach
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::geometry::{cross, dot, minus};

    fn is_near(a: f64, b: f64) -> bool {
        (a - b).abs() < 1e-6
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn points_lie_on_their_shapes(
            radius in 0.0..20.0,
            extent in prop::array::uniform3(prop_oneof![Just(0.0), -9.0..9.0]),
            points in 1..80u32,
        ) {
            let all = |shape| Vec::from_iter((0..points).map(|index| offset(shape, radius, extent, index, points)));
            let axis = direction(extent).unwrap_or(UP);
            for point in all("ring") {
                prop_assert!(is_near(length(point), radius) && is_near(dot(point, axis), 0.0));
            }
            prop_assert!(all("sphere").into_iter().all(|point| is_near(length(point), radius)));
            prop_assert!(all("helix").into_iter().all(|point| is_near(length(cross(point, axis)), radius)));
            for point in all("box") {
                let gaps = [0, 1, 2].map(|axis| extent[axis].abs() - point[axis].abs());
                prop_assert!(gaps.iter().all(|gap| *gap > -1e-6));
                prop_assert!(gaps.iter().filter(|gap| is_near(**gap, 0.0)).count() >= 2);
            }
            let line = all("line");
            prop_assert_eq!(length(line[0]), 0.0);
            if points > 1 {
                prop_assert!(is_near(length(minus(line[line.len() - 1], extent)), 0.0));
                // Evenly spread points balance around the middle.
                let middle = |shape| length(all(shape).into_iter().fold([0.0; 3], plus)) / f64::from(points);
                prop_assert!(is_near(middle("ring"), 0.0));
                prop_assert!(middle("sphere") <= radius / f64::from(points));
            }
        }
    }
}
