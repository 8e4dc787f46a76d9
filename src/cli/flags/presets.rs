//! The names by which the terminal knows games.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::{api as pb, cli::custom_games::compiled_in, custom::with_stand_ins, games::presets};

#[derive(Clone)]
pub struct Preset {
    pub name: String,
    pub kind: pb::GameKind,
    pub settings: pb::Settings,
}

impl Preset {
    /// Those of the games in this program.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for game in with_stand_ins().iter() {
            all.extend(game.render.presets().into_iter().map(|(name, rules)| {
                let settings = pb::Settings { rules: Some(rules), ..Default::default() };
                Self { name: name.into(), kind: game.id, settings }
            }));
        }
        all.extend(compiled_in().iter().map(|game| Self::custom(game.name())));
        all
    }

    pub fn custom(name: &str) -> Self {
        let settings =
            pb::Settings::default().with_custom(pb::CustomRules::default().with_name(name));
        Self { name: name.into(), kind: pb::GameKind::Custom, settings }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().into_iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// A game in this program, or else a custom game that a server may have.
    pub fn named_or_custom(name: &str) -> Self {
        Self::named(name).unwrap_or_else(|| Self::custom(&name.to_lowercase()))
    }

    pub fn parser() -> impl TypedValueParser<Value = Self> {
        let names = Self::all().into_iter().map(|preset| &*preset.name.leak());
        PossibleValuesParser::new(names).try_map(|name| Self::named(&name).ok_or("no such game"))
    }

    /// Empty for a built-in game.
    pub fn custom_game(&self) -> &str {
        if self.kind == pb::GameKind::Custom { &self.name } else { "" }
    }

    /// Whether the game's settings match every field that this preset sets.
    pub fn fits(&self, game: &pb::Game) -> bool {
        presets::fits(&self.settings, game)
    }

    pub fn name_of(game: &pb::Game) -> String {
        presets::name_of(&with_stand_ins(), game)
    }
}
