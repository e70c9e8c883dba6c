//! A cactus plot: how many instances each solver finishes within a given time.

const COLOURS: [&str; 6] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#555555"];
const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 320.0;

/// `curves` holds each solver's name and the seconds of the runs that it finished.
pub fn svg(curves: &[(&str, Vec<f64>)], cap: f64) -> String {
    let most = curves.iter().map(|(_, times)| times.len()).max().unwrap_or(0).max(1);
    let x = |seconds: f64| 50.0 + WIDTH * seconds / cap;
    let y = |solved: usize| 20.0 + HEIGHT * (1.0 - solved as f64 / most as f64);
    let label = |x: f64, y: f64, anchor: &str, fill: &str, text: &str| {
        let text = text.replace('&', "&amp;").replace('<', "&lt;");
        format!(r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="{fill}">{text}</text>"#)
    };
    let mut parts = vec![
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 390" font-family="sans-serif" font-size="13">"#.to_owned(),
        r#"<rect width="640" height="390" fill="white"/>"#.to_owned(),
        format!(r#"<path d="M{} {}V{}H{}" fill="none" stroke="black"/>"#, x(0.0), y(most), y(0), x(cap)),
        label(x(cap / 2.0), 380.0, "middle", "black", "instances solved within so many seconds each"),
    ];
    for step in 0..=4 {
        let (seconds, solved) = (cap * step as f64 / 4.0, most * step / 4);
        parts.push(label(x(seconds), y(0) + 18.0, "middle", "black", &seconds.to_string()));
        parts.push(label(x(0.0) - 8.0, y(solved) + 4.0, "end", "black", &solved.to_string()));
    }
    for (index, ((name, times), colour)) in curves.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let mut times = times.clone();
        times.sort_by(f64::total_cmp);
        let steps: String = times
            .iter()
            .zip(1..)
            .map(|(&time, solved)| format!("H{:.1}V{:.1}", x(time), y(solved)))
            .collect();
        parts.push(format!(
            r#"<path d="M{} {}{steps}H{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            x(0.0),
            y(0),
            x(cap)
        ));
        parts.push(label(
            x(cap),
            200.0 + 20.0 * index as f64,
            "end",
            colour,
            &format!("{name} ({})", times.len()),
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
