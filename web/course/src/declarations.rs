//! Turns Rust types into TypeScript declarations. The notepad's bindings use this file too.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

/// By name, the declarations of the types visited and of all that they contain.
#[derive(Default)]
pub struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::default();
        let is_built_in = T::output_path().is_none();
        if is_built_in || self.0.contains_key(&T::ident(&config)) {
            return;
        }
        self.0
            .insert(T::ident(&config), format!("export {}\n", without_comments(&T::decl(&config))));
        T::visit_dependencies(self);
    }
}

impl Declarations {
    pub fn into_text(self) -> String {
        self.0.into_values().collect()
    }
}

fn without_comments(declaration: &str) -> String {
    let lines = declaration.lines().map(str::trim);
    lines.filter(|line| !line.starts_with(['/', '*'])).collect::<Vec<_>>().join(" ")
}

/// With `BLESS` set, it writes the file first.
pub fn assert_file_holds(path: &str, generated: &str) {
    if std::env::var_os("BLESS").is_some() {
        std::fs::write(path, generated).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap().replace("\r\n", "\n"), generated);
}
