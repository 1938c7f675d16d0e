use super::*;
use crate::FloatingText;

fn floating(ticks: u32, drag: f64) -> FloatingText {
    FloatingText {
        text: ShownText { text: Text::literal("-3.0"), form: TextForm::Plain },
        position: [0.0; 3],
        velocity: [0.35, 0.2, 0.0],
        drag,
        gravity: 0.05,
        ticks,
        scale: 1.0,
        hidden_from: None,
    }
}

fn frames(text: &FloatingText) -> Vec<Frame> {
    let (mut texts, mut frames) = (FloatingTexts::default(), Vec::new());
    assert_eq!(texts.add(text, ()), None);
    while !texts.is_empty() {
        texts.tick(|(), frame| frames.extend(frame));
    }
    frames
}

#[test]
fn follows_drag_and_gravity_then_shrinks() {
    let frames = frames(&floating(20, 0.7));
    assert_eq!(frames.len(), 20);
    for (tick, x, y) in
        [(0, 0.35, 0.2), (1, 0.595, 0.29), (2, 0.7665, 0.303), (19, 1.1657, -2.1121)]
    {
        let [actual_x, actual_y, _] = frames[tick].position;
        assert!((actual_x - x).abs() < 1e-4 && (actual_y - y).abs() < 1e-4, "{:?}", frames[tick]);
    }
    let scales: Vec<f64> = frames[14..].iter().map(|frame| frame.scale).collect();
    assert_eq!(scales, [1.0, 0.8, 0.6, 0.4, 0.2, 0.0]);
}

#[test]
fn a_brief_text_does_not_shrink() {
    assert_eq!(frames(&floating(5, 0.7))[4].scale, 1.0);
    assert_eq!(frames(&floating(0, 0.7)), []);
}

#[test]
fn a_text_flung_to_infinity_ends() {
    assert_eq!(frames(&floating(u32::MAX, 1e300)).len(), 2);
}

#[test]
fn the_oldest_gives_way_at_the_cap() {
    let mut texts = FloatingTexts::new(2);
    let evicted: Vec<_> = (0..4).map(|display| texts.add(&floating(20, 0.7), display)).collect();
    assert_eq!(evicted, [None, None, Some(0), Some(1)]);
    assert_eq!(texts.drain().collect::<Vec<_>>(), [2, 3]);
}
