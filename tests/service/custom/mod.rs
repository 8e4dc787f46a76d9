//! Games that the operator adds. The tests of every game run over the examples too.

mod bots;
mod faults;
mod layout;
mod loading;
mod lobby;
mod long_games;
mod memory;
mod moves;
mod pictures;
mod review;
mod secrets;
mod versions;
mod waiting;
