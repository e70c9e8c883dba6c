//! The two languages against their definitions, and against what people type.

mod definition;
mod games;
mod language;
