//! Means and shares, with their 95% confidence intervals.

use serde::Serialize;

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;
/// The terms in 1/n, 1/n² and 1/n³ of Student's t, expanded around [`Z`].
const T_TERMS: [f64; 3] = [2.372, 2.823, 2.556];
/// From this many games on, that expansion is close.
const MIN_GAMES_FOR_INTERVAL: f64 = 5.0;

/// The results of one measure so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tally {
    games: f64,
    sum: f64,
    squares: f64,
}

/// A mean and its 95% confidence interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct Estimate {
    mean: f64,
    interval: Option<[f64; 2]>,
}

impl Tally {
    pub fn add(&mut self, result: f64) {
        self.games += 1.0;
        self.sum += result;
        self.squares += result * result;
    }

    /// By Student's t.
    pub fn average(self) -> Option<Estimate> {
        let mean = self.sum / self.games;
        let freedom = self.games - 1.0;
        let t = (1..).zip(T_TERMS).fold(Z, |t, (power, term)| t + term / freedom.powi(power));
        let variance = (self.squares - self.sum * mean).max(0.0) / freedom;
        let margin = t * (variance / self.games).sqrt();
        let interval = [(mean - margin).max(0.0), mean + margin];
        let interval = (self.games >= MIN_GAMES_FOR_INTERVAL).then_some(interval);
        (self.games > 0.0).then_some(Estimate { mean, interval })
    }

    /// By Wilson's score interval, which holds near 0 and 1 too.
    pub fn share(self) -> Option<Estimate> {
        let mean = self.sum / self.games;
        let padded = self.games + Z * Z;
        let centre = (self.sum + Z * Z / 2.0) / padded;
        let margin = Z * (self.sum * (1.0 - mean) + Z * Z / 4.0).sqrt() / padded;
        let interval = Some([(centre - margin).max(0.0), (centre + margin).min(1.0)]);
        (self.games > 0.0).then_some(Estimate { mean, interval })
    }
}

impl Estimate {
    /// With each of its numbers written by `number`.
    pub fn text(self, number: impl Fn(f64) -> String) -> String {
        let interval =
            self.interval.map(|[low, high]| format!(" ({} to {})", number(low), number(high)));
        format!("{:>6}{}", number(self.mean), interval.unwrap_or_default())
    }
}
