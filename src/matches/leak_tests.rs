//! Plays each registered game beside a twin that has another secret, and checks that nobody who may
//! not know the secret can tell the two apart.
//!
//! Nothing here knows where a game's messages hold secrets. A seat's secret is changed by having the
//! seat make another move, and a secret of the server by the game's own `redraw`. The two matches
//! then get the same moves, for as long as there is one with the same result in both.
//! A custom game's secrets are dealt at its set-up, so there the twin gets another deal, of cards or
//! of roles.

use std::sync::Arc;

use super::{Draft, Match, Occupant, PlayerId, Refusal, Setup, Step, Time};
use crate::{
    api::{self as pb, BotLevel, event::Kind as EventKind, r#move::Kind as Move},
    custom::{CustomGame, examples, json, wire::set_up_with},
    games::picture,
    registry::built_in,
    rules::{Chance, Medium, Seat, Seats, Viewer},
};

/// How many of a match's secrets get a twin, from the first on.
const MAX_SECRETS: usize = 4;
/// How many random moves are tried in search of one with the same result in both matches.
const TRIES: usize = 50;
/// Events are compared after every move. All else is compared in one round out of this many, since
/// pictures and hints are slow.
const ROUNDS_PER_LOOK: usize = 12;

/// An event, and one that differs from it only in what is secret.
struct Secret {
    /// The event's index in the log.
    at: usize,
    other: EventKind,
    /// The seat that knows it. `None` if only the server does.
    keeper: Option<Seat>,
}

/// One of the two matches, with its log.
#[derive(Clone)]
struct World {
    state: Arc<Match>,
    log: Vec<pb::Event>,
}

impl World {
    fn of(log: Vec<pb::Event>, like: &Match) -> Self {
        let packed = Vec::from_iter(log.iter().map(super::PackedEvent::of));
        let audited = super::record::audit(&examples().registry(), like.id().clone(), &packed);
        Self { state: audited.expect("another secret is as legal as the first").into(), log }
    }

    fn play(&self, seat: Seat, chosen: &Move) -> Result<Self, Refusal> {
        let mut draft = Draft::new(self.state.clone(), self.state.time());
        draft.play(seat, chosen)?;
        let events = draft.steps().iter().map(|step| step.event.clone());
        let log = self.log.iter().cloned().chain(events).collect();
        Ok(Self { state: draft.state().clone(), log })
    }

    /// The events from index `from` on, as messages and as sentences.
    fn events(&self, from: usize, viewer: Viewer) -> Vec<String> {
        let game = self.state.show(viewer);
        let tell = |event: &pb::Event| {
            let event = self.state.redact(event.clone(), viewer);
            let render = &self.state.kind().render;
            let sentence = event.is_on_board().then(|| render.describe(&game, &event));
            format!("event: {event:?} {sentence:?}")
        };
        self.log[from..].iter().map(tell).collect()
    }

    /// The position as a message, in pictures and in words.
    fn position(&self, viewer: Viewer) -> Vec<String> {
        let (games, game) = (examples().registry(), self.state.show(viewer));
        let render = &self.state.kind().render;
        let mut is_last_move = picture::last_move_finder();
        let last_move = self.log.iter().rev().find(|event| is_last_move(event));
        let last_move = last_move.map(|event| self.state.redact(event.clone(), viewer));
        let prompts = game.seats_to_move.iter().map(|&seat| render.prompt(&game, seat));
        vec![
            format!("view: {game:?}"),
            format!("text: {}", picture::text(&games, &game)),
            format!("drawn: {}", picture::render(&games, &game, Medium::Text, None).unwrap()),
            format!(
                "SVG: {}",
                picture::render(&games, &game, Medium::Svg, last_move.as_ref()).unwrap()
            ),
            format!("help: {}", render.help(&game)),
            format!("prompts: {:?}", prompts.collect::<Vec<_>>()),
        ]
    }

    fn hint(&self, seat: Seat, level: BotLevel) -> String {
        let (think, mut chance) = self.state.bot_search(seat, level, "hint");
        format!("hint: {:?}", think(&mut chance))
    }

    /// Whether each text is refused as a move, and in what words.
    fn refusals(&self, seat: Seat, texts: &[String]) -> Vec<String> {
        let judge = |text: &String| {
            let mut draft = Draft::new(self.state.clone(), self.state.time());
            format!("refusal of {text}: {:?}", draft.play(seat, &Move::Text(text.clone())).err())
        };
        texts.iter().map(judge).collect()
    }
}

/// A move for a seat that is to move, typed and as text.
fn random_move(state: &Match, seat: Seat, chance: &mut Chance) -> (Move, String) {
    state.board().bot_search(seat, BotLevel::Random)(chance).expect("a seat to move has a move")
}

/// A move's text as it is, doubled, with junk added, and with its first word in place of its last.
fn with_mistakes(text: String) -> [String; 4] {
    let first = text.split(' ').next().unwrap_or_default();
    let all_but_last = text.rsplit_once(' ').map_or("", |(start, _)| start);
    [format!("{text} {text}"), format!("{text} ?"), format!("{all_but_last} {first}"), text]
}

/// A whole match of random moves.
fn play_out(rules: pb::settings::Rules, seats: usize) -> Vec<Step> {
    let (games, player) = (examples().registry(), PlayerId::logged("ana"));
    let settings = pb::Settings { rules: Some(rules), ..Default::default() };
    let seats = vec![Occupant::Player(player.clone()); seats];
    let setup = Setup::new(&games, &player, &settings, seats, Some(1)).unwrap();
    let mut draft = Draft::create(&games, setup, Time::default()).unwrap();
    draft.start(&[]).unwrap();
    let chance = &mut Chance::seeded(2);
    while let Some(seat) = draft.state().seats_to_move().first() {
        draft.play(seat, &random_move(draft.state(), seat, chance).0).unwrap();
    }
    draft.into_steps()
}

/// The secrets of the event at this index: what a fork would draw anew, and what a spectator is not
/// shown of a seat's move.
fn secrets_at(steps: &[Step], at: usize) -> Vec<Secret> {
    let (before, Step { event, state }) = (&steps[at - 1].state, &steps[at]);
    let (event_kind, chance) = (event.kind.as_ref().unwrap(), &mut Chance::seeded(3));
    let is_redacted = state.redact(event.clone(), Viewer::SPECTATOR) != *event;
    let redrawn = state.board().redraw(event_kind, chance).unwrap();
    let mut secrets = vec![Secret { at, other: redrawn, keeper: None }];
    if let Some(seat) = state.seats().iter().find(|seat| event.seat == Some(seat.number()))
        && state.redact(event.clone(), Viewer::seat(seat))
            != state.redact(event.clone(), Viewer::SPECTATOR)
    {
        let mut others = (0..TRIES).map(|_| {
            let (chosen, _) = random_move(before, seat, chance);
            before.board().decide(seat, &chosen, chance).unwrap()
        });
        let other = others.find(|other| other != event_kind);
        secrets.extend(other.map(|other| Secret { at, other, keeper: Some(seat) }));
    }
    secrets.retain(|secret| secret.other != *event_kind);
    assert!(
        !is_redacted || !secrets.is_empty(),
        "event {} has a secret that neither another move nor `redraw` changes",
        event.sequence
    );
    secrets
}

/// Removes each SHA-256 in hex. Commitments to different secrets differ by design.
fn without_commitments(text: &str) -> String {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_hexdigit() == b.is_ascii_hexdigit());
    let kept = runs.filter(|run| run.len() != 64 || !run[0].is_ascii_hexdigit());
    String::from_utf8(kept.flatten().copied().collect()).unwrap()
}

/// Two matches that differ in one secret.
struct Twins {
    worlds: [World; 2],
    /// The seats that know it.
    keepers: Seats,
    /// Names the game and the secret in a failure.
    case: String,
}

impl Twins {
    /// Both logs end with the command that made the secret.
    fn new(steps: &[Step], Secret { at, other, keeper }: Secret, game: &str) -> Self {
        let end = (at..).find(|&end| steps[end].state.is_between_commands()).unwrap();
        let log: Vec<_> = steps[..=end].iter().map(|step| step.event.clone()).collect();
        let mut changed = log.clone();
        changed[at].kind = Some(other);
        // Who is to move may be part of the secret.
        let mut after = Match::clone(&steps[at - 1].state);
        after.apply(&changed[at]).unwrap();
        changed[at].seats_to_move = after.seats_to_move().numbers();
        let worlds = [log, changed].map(|log| World::of(log, &steps[0].state));
        let keepers = keeper.into_iter().collect();
        Self { worlds, keepers, case: format!("{game}, the secret of event {}", at + 1) }
    }

    fn outsiders(&self) -> Vec<Viewer> {
        let seats = self.worlds[0].state.seats().except(self.keepers);
        // The end of a match opens the seats' secrets, but in a built-in game not the server's.
        let is_built_in = self.worlds[0].state.kind().id != pb::GameKind::Custom;
        let hindsight = (self.keepers.is_empty() && is_built_in).then_some(Viewer::HINDSIGHT);
        seats.iter().map(Viewer::seat).chain([Viewer::SPECTATOR]).chain(hindsight).collect()
    }

    fn assert_same(&self, viewer: Viewer, observe: impl Fn(&World) -> Vec<String>) {
        let [one, other] = self.worlds.each_ref().map(observe);
        let (case, sequence) = (&self.case, self.worlds[0].state.sequence());
        assert_eq!(one.len(), other.len());
        for (one, other) in one.iter().zip(&other).filter(|(one, other)| one != other) {
            let [one, other] = [one, other].map(|text| without_commitments(text));
            assert_eq!(one, other, "{case}, leaks to {viewer:?} at event {sequence}");
        }
    }

    /// Compares the position, and the hints and refusals of the outsiders who are to move.
    fn look(&self, levels: &[BotLevel], played: &[String]) {
        for viewer in self.outsiders() {
            self.assert_same(viewer, |world| world.position(viewer));
        }
        let (state, chance) = (&self.worlds[0].state, &mut Chance::seeded(4));
        for seat in state.seats_to_move().except(self.keepers).iter() {
            let legal = (0..10).map(|_| random_move(state, seat, chance).1);
            let texts: Vec<_> =
                legal.chain(played.iter().cloned()).flat_map(with_mistakes).collect();
            self.assert_same(Viewer::seat(seat), |world| {
                let hints = levels.iter().map(|&level| world.hint(seat, level));
                hints.chain(world.refusals(seat, &texts)).collect()
            });
        }
    }

    /// Makes a move that adds the same events to both logs and ends neither, and returns its text.
    /// A move with different results, such as a hit in one match only, tells the secret by right.
    fn make_same_move(&mut self, chance: &mut Chance) -> Option<String> {
        let (state, from) = (self.worlds[0].state.clone(), self.worlds[0].log.len());
        let seat = state.seats_to_move().first()?;
        for _ in 0..TRIES {
            let (chosen, text) = random_move(&state, seat, chance);
            match self.worlds.each_ref().map(|world| world.play(seat, &chosen)) {
                [Ok(one), Ok(other)] => {
                    if one.log[from..] == other.log[from..] && !one.state.is_finished() {
                        self.worlds = [one, other];
                        return Some(text);
                    }
                }
                _ => {
                    assert!(
                        self.keepers.contains(seat),
                        "{}, decides if {text} is legal",
                        self.case
                    )
                }
            }
        }
        None
    }

    fn assert_alike_to_the_end(mut self) {
        let (chance, seats) = (&mut Chance::seeded(5), self.worlds[0].state.seats().len());
        let (mut played, mut compared) = (Vec::new(), 0);
        loop {
            for viewer in self.outsiders() {
                self.assert_same(viewer, |world| world.events(compared, viewer));
            }
            compared = self.worlds[0].log.len();
            if played.len() % (ROUNDS_PER_LOOK * seats) < seats {
                self.look(&[BotLevel::Random, BotLevel::Casual], &played);
            }
            let Some(text) = self.make_same_move(chance) else { break };
            played.push(text);
        }
        self.look(&[BotLevel::Strong], &played);
        assert!(played.len() >= 2 * seats, "{}, changes the result of every move", self.case);
    }
}

#[test]
fn no_game_leaks_a_secret() {
    for kind in built_in().iter() {
        let (presets, info) = (kind.render.presets(), &kind.info);
        assert!(!presets.is_empty(), "{} has no preset to test", info.name);
        for (name, rules) in presets {
            let steps = play_out(rules, *info.seats.end());
            let on_board = (1..steps.len()).filter(|&at| steps[at].event.is_on_board());
            let secrets: Vec<_> = on_board.flat_map(|at| secrets_at(&steps, at)).collect();
            assert_eq!(
                secrets.iter().any(|secret| secret.keeper.is_some()),
                info.seats_keep_secrets,
                "{name} must hide part of a seat's move exactly if its seats keep secrets"
            );
            for secret in secrets.into_iter().take(MAX_SECRETS) {
                Twins::new(&steps, secret, name).assert_alike_to_the_end();
            }
        }
    }
}

/// The set-up of the opening `steps`, had the draw of this number been another.
fn with_another_draw(name: &str, steps: &[Step], at: usize, number: usize) -> EventKind {
    let Some(EventKind::Custom(event)) = &steps[at].event.kind else { panic!("no set-up") };
    let mut draws = event.draws.clone();
    draws[number] = u32::from(draws[number] == 0);
    let file = format!("{}/examples/games/{name}.js", env!("CARGO_MANIFEST_DIR"));
    let (game, state) = (CustomGame::load(file).unwrap().remove(0), &steps[at].state);
    set_up_with(game.engine, state.seats().len(), state.first_seat().unwrap(), draws)
}

#[test]
fn a_custom_game_leaks_neither_a_hand_nor_the_stock() {
    let rules = pb::CustomRules::default().with_name("crazy-eights");
    let steps = play_out(pb::settings::Rules::Custom(rules), 3);
    let at = steps.iter().position(|step| step.event.is_on_board()).unwrap();
    // A shuffle settles the top card first: five for each seat, one for the pile, then the stock.
    for (draw, keeper) in [(14, Seat::new(2, 3)), (45, None)] {
        let secret =
            Secret { at, other: with_another_draw("crazy-eights", &steps, at, draw), keeper };
        let twins = Twins::new(&steps, secret, "crazy-eights");
        let [one, other] = twins.worlds.each_ref().map(|it| it.state.show(Viewer::HINDSIGHT));
        assert_ne!(one, other);
        twins.assert_alike_to_the_end();
    }
}

impl World {
    /// The seats with this role in Wreckers.
    fn holders(&self, role: &str) -> Seats {
        let Some(pb::game::State::Custom(shown)) = self.state.show(Viewer::HINDSIGHT).state else {
            panic!("no position")
        };
        let state = json::read(&shown.state.unwrap()).unwrap();
        self.state.seats().filter(|seat| state["roles"][seat.index()] == role)
    }

    fn time_out(&self) -> Self {
        let mut draft = Draft::new(self.state.clone(), self.state.deadline().unwrap());
        draft.time_out().unwrap();
        let events = draft.steps().iter().map(|step| step.event.clone());
        Self { state: draft.state().clone(), log: self.log.iter().cloned().chain(events).collect() }
    }

    /// What the seat is told if it tries a move or an undo, as a player would, in turn or not.
    fn attempts(&self, seat: Seat) -> Vec<String> {
        let (player, seat) = (PlayerId::logged("ana"), Some(seat.number()));
        let draft = || Draft::new(self.state.clone(), self.state.time());
        let r#move = Some(pb::Move { kind: Some(Move::Text("0".into())) });
        let request = pb::MakeMoveRequest { seat, r#move, ..Default::default() };
        let sequence = self.state.sequence();
        let moved = (0..=sequence).map(|seen_sequence| {
            let request =
                pb::MakeMoveRequest { seen_sequence, validate_only: true, ..request.clone() };
            draft().make_move(&player, &request, sequence)
        });
        moved.chain([draft().undo(&player, seat)]).map(|it| format!("attempt: {it:?}")).collect()
    }
}

impl Twins {
    /// Takes one step in each match, and compares all that the outsiders get of it.
    fn step(&mut self, step: impl Fn(&World) -> World) {
        let from = self.worlds[0].log.len();
        self.worlds = self.worlds.each_ref().map(step);
        for viewer in self.outsiders() {
            self.assert_same(viewer, |world| {
                let webhooks = format!("turns begun: {:?}", world.state.turns_begun());
                [world.events(from, viewer), world.position(viewer), vec![webhooks]].concat()
            });
        }
        for seat in self.worlds[0].state.seats().except(self.keepers).iter() {
            self.assert_same(Viewer::seat(seat), |world| world.attempts(seat));
        }
    }

    /// The `nth` holder of the role picks `target`, so another seat may move in each match.
    fn pick(&mut self, role: &str, nth: usize, target: Seat) {
        self.step(|world| {
            let seat = world.holders(role).iter().nth(nth).unwrap();
            world.play(seat, &Move::Text(target.number().to_string())).unwrap()
        });
    }
}

#[test]
fn nobody_learns_who_holds_which_role() {
    let rules = pb::CustomRules::default().with_name("wreckers");
    let steps = play_out(pb::settings::Rules::Custom(rules), 8);
    let at = steps.iter().position(|step| step.event.is_on_board()).unwrap();
    let mut changed = Vec::new();
    for draw in 0..7 {
        let other = with_another_draw("wreckers", &steps, at, draw);
        let mut twins = Twins::new(&steps, Secret { at, other, keeper: None }, "wreckers");
        let holders = |role| twins.worlds.each_ref().map(|world| world.holders(role));
        let moved = ["wrecker", "lookout"].map(|role| holders(role)[0] != holders(role)[1]);
        if moved == [false; 2] || changed.contains(&moved) {
            continue;
        }
        changed.push(moved);
        let [one, other] = holders("villager");
        twins.keepers = steps[at].state.seats().except(one.filter(|seat| other.contains(seat)));
        let villagers = Vec::from_iter(one.except(twins.keepers).iter());
        for viewer in twins.outsiders() {
            twins.assert_same(viewer, |world| world.events(0, viewer));
        }

        // A night in which a wrecker changes their mind, and which ends with its last move.
        twins.pick("wrecker", 0, villagers[1]);
        twins.pick("wrecker", 0, villagers[0]);
        twins.pick("lookout", 0, villagers[1]);
        twins.pick("wrecker", 1, villagers[0]);
        twins.look(&[BotLevel::Random, BotLevel::Casual], &[]);
        for seat in twins.worlds[0].state.seats_to_move().iter() {
            twins.step(|world| world.play(seat, &Move::Text("nobody".into())).unwrap());
        }
        // And one whose time runs out.
        twins.pick("wrecker", 1, villagers[1]);
        twins.step(World::time_out);
        assert_eq!(twins.worlds[0].state.eliminated().len(), 2);
    }
    assert!([0, 1].iter().all(|&role| changed.iter().any(|moved| moved[role])), "{changed:?}");
}
