//! Battleship, classic and Salvo.
