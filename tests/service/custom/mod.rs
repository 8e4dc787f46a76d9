//! Games that the operator adds. The tests of every game run over the examples too.

mod bots;
mod contracts;
mod faults;
mod in_rust;
mod layout;
mod loading;
mod lobby;
mod long_games;
mod memory;
mod moves;
mod phases;
mod pictures;
mod reloading;
mod review;
mod secret_phases;
mod secrets;
mod teams;
mod undo;
mod upgrades;
mod versions;
mod waiting;
mod words;
