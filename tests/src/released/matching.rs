//! Whether JSON still holds all that a release printed.

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Sums of probabilities differ in their last digits with the order of addition.
const ROUNDING: f64 = 1e-9;

/// The fields, at any depth, that need not keep their exact value.
#[derive(Default)]
pub struct Leeway {
    /// These keep only their types and field names. `*` stands for every field.
    pub shape: Vec<String>,
    /// These lists keep their items, in any order.
    pub unordered: Vec<String>,
}

impl Leeway {
    /// Fails with the place of the first difference. Added fields are no difference.
    pub fn compare(&self, old: &Value, new: &Value) -> Result<()> {
        if self.shape.iter().any(|field| field == "*") {
            return same_shape(old, new, "");
        }
        self.same_value(old, new, "")
    }

    fn same_value(&self, old: &Value, new: &Value, path: &str) -> Result<()> {
        let is_among = |fields: &[String]| fields.iter().any(|f| path.ends_with(&format!(".{f}")));
        if is_among(&self.shape) {
            ensure!(is_empty(old) || !is_empty(new), "{path} is empty");
            return same_shape(old, new, path);
        }
        match (old, new) {
            (Value::Object(old), Value::Object(new)) => {
                for (name, old) in old {
                    let path = format!("{path}.{name}");
                    let new = new.get(name).with_context(|| format!("{path} is missing"))?;
                    self.same_value(old, new, &path)?;
                }
            }
            (Value::Array(old), Value::Array(new)) => {
                ensure!(
                    old.len() == new.len(),
                    "{path} has {} items, not {}",
                    new.len(),
                    old.len()
                );
                if is_among(&self.unordered) {
                    return self.same_items(old, new, path);
                }
                for (index, (old, new)) in old.iter().zip(new).enumerate() {
                    self.same_value(old, new, &format!("{path}[{index}]"))?;
                }
            }
            _ => ensure!(old == new || is_close(old, new), "{path} is {new}, not {old}"),
        }
        Ok(())
    }

    fn same_items(&self, old: &[Value], new: &[Value], path: &str) -> Result<()> {
        let item_path = format!("{path}[]");
        let mut unmatched: Vec<&Value> = new.iter().collect();
        for old in old {
            let found =
                unmatched.iter().position(|new| self.same_value(old, new, &item_path).is_ok());
            unmatched.swap_remove(found.with_context(|| format!("{path} lacks {old}"))?);
        }
        Ok(())
    }
}

fn is_empty(value: &Value) -> bool {
    value.as_array().is_some_and(Vec::is_empty) || value.as_str() == Some("")
}

fn is_close(old: &Value, new: &Value) -> bool {
    let numbers = old.as_f64().zip(new.as_f64());
    old.is_f64() && numbers.is_some_and(|(old, new)| (old - new).abs() <= ROUNDING)
}

fn same_shape(old: &Value, new: &Value, path: &str) -> Result<()> {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, old) in old {
                let path = format!("{path}.{name}");
                let new = new.get(name).with_context(|| format!("{path} is missing"))?;
                same_shape(old, new, &path)?;
            }
        }
        // A list may mix kinds of item, such as premises and resolvents, in other numbers.
        (Value::Array(old), Value::Array(new)) if !old.is_empty() => {
            for item in new {
                let is_known = old.iter().any(|old| same_shape(old, item, path).is_ok());
                ensure!(is_known, "{path} has {item}, which is shaped like no recorded item");
            }
        }
        _ => {
            let same_type = std::mem::discriminant(old) == std::mem::discriminant(new);
            ensure!(same_type, "{path} is {new}, of another type than {old}");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_additions_and_stated_leeway_pass() {
        let leeway = Leeway { shape: vec!["plan".into()], unordered: vec!["all".into()] };
        let old = serde_json::json!({"n": 1, "p": 0.5, "row": [1, 2], "all": [1, 2], "plan": [{"to": 1}]});
        for (field, value, passes) in [
            ("added", "0", true),
            ("n", "2", false),
            ("n", "1.0", false),
            ("n", "\"1\"", false),
            ("p", "0.5000000000001", true),
            ("p", "0.51", false),
            ("row", "[2, 1]", false),
            ("row", "[1, 2, 3]", false),
            ("all", "[2, 1]", true),
            ("all", "[1, 1]", false),
            ("plan", r#"[{"to": 7, "from": 1}, {"to": 2}]"#, true),
            ("plan", r#"[{"to": "7"}]"#, false),
            ("plan", r#"[{"from": 1}]"#, false),
            ("plan", "[]", false),
            ("plan", "null", false),
        ] {
            let mut new = old.clone();
            new[field] = serde_json::from_str(value).unwrap();
            assert_eq!(leeway.compare(&old, &new).is_ok(), passes, "{field}: {value}");
        }
        assert!(leeway.compare(&old, &serde_json::json!({"n": 1})).is_err());
    }
}
