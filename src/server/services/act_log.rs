//! The log of what the operator and the back-end change in their own names.

use crate::{
    api as pb,
    limits::MAX_SEATS,
    matches::{GameId, Millis, PlayerId, Refusal, TournamentId},
    runtime::Caller,
    server::{admission::Call, status::reason_name},
};

/// One call's line. It is written when this is dropped, since a command outlives a caller who hangs
/// up. It holds only well-formed ids and numbers: no token, name, external id, seed or move.
pub struct Act {
    /// `None` for any other caller, who gets no line.
    by: Option<&'static str>,
    method: &'static str,
    game: Option<GameId>,
    tournament: Option<TournamentId>,
    player: Option<PlayerId>,
    change: Option<String>,
    outcome: &'static str,
}

impl Act {
    pub fn new<C: Call>(caller: &Caller, _: &C) -> Self {
        let (game, tournament, player, change) = Default::default();
        let (by, method) = (caller.role(), C::NAME);
        Self { by, method, game, tournament, player, change, outcome: "UNKNOWN" }
    }

    pub fn on_game(mut self, id: &str) -> Self {
        self.game = GameId::parse(id);
        self
    }

    pub fn on_tournament(mut self, id: &str) -> Self {
        self.tournament = TournamentId::parse(id);
        self
    }

    pub fn on_player(mut self, id: &str) -> Self {
        self.player = PlayerId::parse(id);
        self
    }

    pub fn updating(mut self, request: &pb::UpdatePlayerRequest) -> Self {
        let changes = [
            request.name.as_ref().map(|_| "name"),
            request.age.map(|_| "age"),
            request
                .suspended
                .map(|is_suspended| if is_suspended { "suspend" } else { "reinstate" }),
        ];
        self.change = Some(Vec::from_iter(changes.into_iter().flatten()).join(", "));
        self.on_player(&request.player_id)
    }

    pub fn adjudicating(mut self, request: &pb::AdjudicateGameRequest) -> Self {
        self.change = Some(match Vec::from_iter(request.ranks.iter().take(MAX_SEATS)) {
            ranks if ranks.is_empty() => "abort".into(),
            ranks => format!("ranks {ranks:?}"),
        });
        self.on_game(&request.game_id)
    }

    pub fn giving(mut self, request: &pb::GiveTimeRequest) -> Self {
        let time = request.time.as_ref().and_then(Millis::read).unwrap_or_default();
        self.change =
            Some(format!("{:?} to seat {}", std::time::Duration::from(time), request.seat));
        self.on_game(&request.game_id)
    }

    pub fn pausing(mut self, request: &pb::PauseGameRequest) -> Self {
        let pause = request.pause.as_ref().and_then(Millis::read).unwrap_or_default();
        self.change = Some(format!("pause for {:?}", std::time::Duration::from(pause)));
        self.on_game(&request.game_id)
    }

    pub fn upgraded(mut self, reply: &pb::UpgradeGamesResponse) -> Self {
        let failed = reply.failed_game_ids.len();
        self.change = Some(format!("{} upgraded, {failed} failed", reply.upgraded));
        self
    }

    pub fn withdrawing(mut self, request: &pb::LeaveTournamentRequest) -> Self {
        self.change = request.disqualify.then(|| "disqualified".into());
        self.on_tournament(&request.tournament_id).on_player(&request.player_id)
    }

    pub fn setting_result(mut self, request: &pb::SetResultRequest) -> Self {
        self.change = Some(format!("pairing {}: {:?}", request.pairing_number, request.result()));
        self.on_tournament(&request.tournament_id)
    }

    pub fn deleting(mut self, request: &pb::DeleteMessageRequest) -> Self {
        self.change = Some(format!("message {}", request.number));
        self.on_game(&request.game_id)
    }

    /// Takes a reply's ladder, whose name has been checked.
    pub fn on_ladder(mut self, ladder: Option<&pb::Ladder>) -> Self {
        self.change = ladder.map(|ladder| format!("ladder {}", ladder.name));
        self
    }

    pub async fn run<T>(
        self,
        call: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        self.create(call, |act, _| act).await
    }

    /// For a call whose reply says what it made, which `note` adds to the line.
    pub async fn create<T>(
        mut self,
        call: impl Future<Output = Result<T, Refusal>>,
        note: impl FnOnce(Self, &T) -> Self,
    ) -> Result<T, Refusal> {
        let reply = call.await;
        self.outcome =
            reply.as_ref().map_or_else(|refusal| reason_name(refusal.reason()), |_| "OK");
        reply.inspect(|reply| drop(note(self, reply)))
    }

    pub fn made(self, game: Option<&pb::Game>) -> Self {
        self.on_game(game.map_or("", |game| &game.id))
    }
}

impl Drop for Act {
    fn drop(&mut self) {
        let Some(by) = self.by else { return };
        tracing::info!(
            // Operators filter on it, so it does not follow this module.
            target: "tidelog::server::acts",
            by,
            method = self.method,
            game = self.game.as_ref().map(GameId::as_str),
            tournament = self.tournament.as_ref().map(TournamentId::as_str),
            player = self.player.as_ref().map(PlayerId::as_str),
            change = self.change.as_deref(),
            outcome = self.outcome,
            "act",
        );
    }
}
