//! Tests of the service, through a real server, a real client and a real database.
//!
//! Each test gets a SQLite file of its own. If `TIDELOG_TEST_POSTGRES` holds the URL of a role
//! that may create databases, each gets a PostgreSQL database there instead.

mod harness;
mod proto;

mod access;
mod accounts;
mod acting;
mod ages;
mod bad_input;
mod battleship;
mod blue_lagoon;
mod bots;
mod browsers;
mod circles;
mod clocks;
mod club;
#[cfg(unix)]
mod cluster;
mod compatibility;
mod conformance;
mod crowds;
mod custom;
mod discovery;
mod durability;
mod every_game;
mod faults;
mod feed;
mod forks;
mod grpc;
mod history;
mod inbox;
mod invitations;
mod jwt;
mod large_requests;
mod limits;
mod listing;
mod log_limits;
mod manual;
mod matchmaking;
mod moves;
mod names;
mod old_rules;
mod operating;
mod overload;
mod pauses;
mod plain_http;
mod play_stream;
mod proposals;
mod quotas;
mod races;
mod ratings;
mod records;
mod rematches;
mod review;
mod searches;
mod seating;
mod secrets;
mod serving;
mod shares;
mod stale_moves;
#[cfg(unix)]
mod stalls;
mod terminal;
mod tidy;
mod timeouts;
mod tournaments;
mod watching;
mod webhooks;
