//! Blue Lagoon as protobuf messages.

mod events;
pub mod settings;
pub mod values;

use pb::{event, game, r#move, settings::Rules};

use self::values::{read_placement, write_cells, write_items};
use super::{
    BlueLagoon, notation,
    position::{Move, Piece, Position, Stage},
    rules::{Event, State},
    scoring::score_seat,
    settings::Settings,
};
use crate::{
    api as pb,
    rules::{Chance, IllegalMove, InvalidField, MalformedEvent, Messages, Seat, Wire},
};

impl Messages for BlueLagoon {
    fn owns(&self, rules: &Rules) -> bool {
        matches!(rules, Rules::BlueLagoon(_))
    }

    fn redact_settings(&self, rules: &mut Rules) {
        if let Rules::BlueLagoon(rules) = rules {
            rules.deals.clear();
        }
    }

    fn redact_event(&self, event: &mut event::Kind, _sees_seat: bool) {
        if let event::Kind::BlueLagoon(pb::BlueLagoonEvent { kind: Some(kind) }) = event {
            events::redact(kind);
        }
    }
}

impl Wire for BlueLagoon {
    const KIND: pb::GameKind = pb::GameKind::BlueLagoon;

    fn read_settings(&self, rules: &Rules, chance: &mut Chance) -> Result<Settings, InvalidField> {
        match rules {
            Rules::BlueLagoon(rules) => settings::read(rules, chance),
            _ => Err(InvalidField::new("settings.blue_lagoon", "is required")),
        }
    }

    fn write_settings(settings: &Settings) -> Rules {
        Rules::BlueLagoon(settings::write(settings))
    }

    fn read_move(settings: &Settings, chosen: &r#move::Kind) -> Result<Move, IllegalMove> {
        let grid = settings.map.grid;
        match chosen {
            r#move::Kind::Text(text) => notation::parse_move(grid, text),
            r#move::Kind::BlueLagoon(typed) => {
                read_placement(grid, typed.piece(), typed.cell.as_ref()).map_err(IllegalMove)
            }
            _ => Err(IllegalMove("this game is Blue Lagoon: send `blue_lagoon` or `text`".into())),
        }
    }

    fn write_move(_: &Settings, chosen: &Move) -> r#move::Kind {
        r#move::Kind::BlueLagoon(pb::BlueLagoonMove {
            piece: pb::Piece::from(chosen.piece).into(),
            cell: Some(chosen.cell.into()),
        })
    }

    fn move_text(_: &Settings, chosen: &Move) -> String {
        notation::move_text(*chosen)
    }

    fn read_event(settings: &Settings, event: &event::Kind) -> Result<Event, MalformedEvent> {
        match event {
            event::Kind::BlueLagoon(pb::BlueLagoonEvent { kind: Some(kind) }) => {
                events::read(&settings.map, kind)
            }
            _ => Err("this is no event of Blue Lagoon".into()),
        }
    }

    fn write_event(settings: &Settings, event: &Event) -> event::Kind {
        event::Kind::BlueLagoon(pb::BlueLagoonEvent {
            kind: Some(events::write(&settings.map, event)),
        })
    }

    fn write_view(_: &Settings, position: &Position) -> game::State {
        let targets = |piece| {
            let cells = position.to_move().map(|seat| position.targets(seat, piece));
            write_cells(cells.unwrap_or_default())
        };
        let tribes = position.tribes.iter().map(|tribe| pb::blue_lagoon_state::Tribe {
            settlers: write_cells(tribe.pieces - tribe.villages()),
            villages: write_cells(tribe.villages()),
            settlers_left: tribe.settlers_left.into(),
            villages_left: tribe.villages_left.into(),
            items: tribe.claimed_items.items().map(|item| pb::Item::from(item).into()).collect(),
        });
        game::State::BlueLagoon(pb::BlueLagoonState {
            phase: pb::LagoonPhase::from(position.phase).into(),
            tribes: tribes.collect(),
            items: write_items(&position.map, position.items),
            settler_targets: targets(Piece::Settler),
            village_targets: targets(Piece::Village),
        })
    }

    fn write_score(state: &State, seat: Seat) -> pb::Score {
        let position = &state.position;
        let Some(tribe) = position.tribes.get(seat.index()) else { return pb::Score::default() };
        let is_running = position.stage != Stage::Scored;
        pb::Score {
            total: tribe.total(),
            detail: Some(pb::score::Detail::BlueLagoon(pb::BlueLagoonScore {
                phases: tribe.scores.into_iter().flatten().map(Into::into).collect(),
                current: is_running.then(|| score_seat(position, seat.index()).into()),
            })),
        }
    }
}
