//! The library against brute force, and the program as its users meet it.

mod advice;
mod deduction;
mod explanations;
mod files;
mod people;
mod rooms;
mod session;
mod support;
mod unclear;
