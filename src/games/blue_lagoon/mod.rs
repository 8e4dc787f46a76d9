//! Blue Lagoon.
