//! What `tidelog arena` measures of the Battleship bots.

use std::sync::Arc;

use super::{
    Battleship,
    settings::{Settings, Variant},
};
use crate::games::arena::{Level, Trial, Trials};

impl Trials for Battleship {
    fn trials() -> Vec<Trial> {
        vec![Trial::of_matches::<Self>(
            "salvo/strong-vs-casual",
            "STRONG's wins against CASUAL",
            2_000,
            &[Level::Strong, Level::Casual],
            |_| Arc::new(Settings::standard(Variant::Salvo)),
        )]
    }
}
