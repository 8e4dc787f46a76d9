//! The table of calls: who may make each, and what it costs. A handler can be reached only with a
//! request that is listed here.

use prost::Message;

use self::{Callers::*, Lane::*, Quota::*};
use crate::{
    api::{self as pb, render_game_request::Format},
    matches::{Refusal, Who},
    runtime::Caller,
};

/// Who may make a call at all. The runtime decides what they may do to a given game or player.
/// The back-end counts as a player while it acts as one, and otherwise as the operator.
#[derive(Clone, Copy)]
pub enum Callers {
    Anyone,
    /// Anyone, or only the operator where sign-up is closed.
    Newcomers,
    Players,
    /// Also the back-end in its own name, but not the operator.
    PlayersAndBackend,
    PlayersAndOperator,
    Operator,
}

/// A caller's calls wait only behind their others in the same lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// Calls that a clock waits for. Some capacity is reserved for them.
    Moves,
    /// Calls that cost little, or wait in a queue of their own.
    Cheap,
    /// Calls that may read or write a whole log.
    Costly,
}

/// What a call counts against, besides its caller's rate of calls.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Quota {
    Signups,
    Pictures,
    Messages,
    Hints,
    Streams,
}

/// The request of a call.
pub trait Call: Message {
    /// The method's name, for logs and metrics.
    const NAME: &str;
    const CALLERS: Callers;
    const LANE: Lane;

    fn counts_against(&self, quota: Quota) -> bool;
}

macro_rules! calls {
    ($($request:ident: $callers:ident, $lane:ident $(, $quota:ident $(if $test:ident)?)*;)*) => {$(
        impl Call for pb::$request {
            const NAME: &str = method_of(stringify!($request));
            const CALLERS: Callers = $callers;
            const LANE: Lane = $lane;

            #[allow(clippy::match_single_binding, clippy::match_like_matches_macro)]
            fn counts_against(&self, quota: Quota) -> bool {
                match quota {
                    $($quota $(if $test(self))? => true,)*
                    _ => false,
                }
            }
        }
    )*};
}

calls! {
    CreateGameRequest:       PlayersAndBackend,  Costly;
    ForkGameRequest:         PlayersAndBackend,  Costly;
    ImportGameRequest:       Players,            Costly;
    FindGameRequest:         Players,            Costly;
    JoinGameRequest:         Players,            Costly;
    LeaveGameRequest:        Players,            Costly;
    StartGameRequest:        PlayersAndBackend,  Costly;
    RematchGameRequest:      Players,            Costly;

    MakeMoveRequest:         Players,            Moves;
    UndoMoveRequest:         Players,            Moves;
    ResignRequest:           Players,            Moves;
    ProposeRequest:          Players,            Moves;
    AnswerProposalRequest:   Players,            Moves;
    GiveTimeRequest:         PlayersAndOperator, Moves;

    GetGameRequest:          Anyone,             Costly;
    ListGamesRequest:        Anyone,             Costly;
    ListCustomGamesRequest:  Anyone,             Cheap;
    ExportGameRequest:       Anyone,             Costly;
    RenderGameRequest:       Anyone,             Costly, Pictures if is_png;

    PlayRequest:             Anyone,             Cheap,  Streams;
    WatchGameRequest:        Anyone,             Costly, Streams;
    ReplayGameRequest:       Anyone,             Costly, Streams;
    WatchMyGamesRequest:     Players,            Costly, Streams;
    WatchAllGamesRequest:    Operator,           Costly, Streams;
    WatchPresenceRequest:    Anyone,             Costly, Streams;

    SendMessageRequest:      Players,            Costly, Messages;
    WatchChatRequest:        Anyone,             Costly, Streams;
    DeleteMessageRequest:    PlayersAndOperator, Costly;

    SuggestMoveRequest:      Players,            Cheap,  Hints;
    AnalyzePositionRequest:  Anyone,             Cheap,  Hints;
    ReviewGameRequest:       Anyone,             Costly, Hints, Streams;

    DeleteGameRequest:       PlayersAndOperator, Costly;
    AdjudicateGameRequest:   Operator,           Costly;
    AnnulGameRequest:        Operator,           Costly;
    PauseGameRequest:        Operator,           Moves;
    UpgradeGamesRequest:     Operator,           Costly;

    CreatePlayerRequest:     Newcomers,          Cheap,  Signups;
    GetPlayerRequest:        Anyone,             Costly;
    UpdatePlayerRequest:     PlayersAndOperator, Costly;
    RotateTokenRequest:      Players,            Costly;
    DeletePlayerRequest:     PlayersAndOperator, Costly;
    ListLeadersRequest:      Anyone,             Costly;
    CreateSignInCodeRequest: PlayersAndBackend,  Costly;
    SignInRequest:           Anyone,             Costly, Signups;
    SignOutRequest:          Players,            Costly;
    LinkJwtRequest:          Players,            Costly;
    BlockPlayerRequest:      Players,            Costly;
    ListPlayersRequest:      Operator,           Costly;
    ExportPlayerRequest:     Operator,           Costly, Streams;

    CreateLadderRequest:     Operator,           Costly;
    CloseLadderRequest:      Operator,           Costly;
    ListLaddersRequest:      Anyone,             Costly;

    CreateTournamentRequest: PlayersAndOperator, Costly;
    JoinTournamentRequest:   Players,            Costly;
    LeaveTournamentRequest:  PlayersAndOperator, Costly;
    StartTournamentRequest:  PlayersAndOperator, Costly;
    SetResultRequest:        PlayersAndOperator, Costly;
    CancelTournamentRequest: PlayersAndOperator, Costly;
    DeleteTournamentRequest: Operator,           Costly;
    GetTournamentRequest:    Anyone,             Costly;
    ListTournamentsRequest:  Anyone,             Costly;
    WatchTournamentRequest:  Anyone,             Costly, Streams;
}

/// `buf lint` holds every request to its method's name.
const fn method_of(request: &'static str) -> &'static str {
    request.split_at(request.len() - "Request".len()).0
}

fn is_png(request: &pb::RenderGameRequest) -> bool {
    request.format() == Format::Png
}

pub fn check_caller<C: Call>(caller: &Caller, is_signup_closed: bool) -> Result<(), Refusal> {
    match C::CALLERS {
        Newcomers | PlayersAndOperator if caller.who == Who::Operator => Ok(()),
        Newcomers if is_signup_closed => {
            Err(Refusal::not_allowed("sign-up is closed: only the operator creates players"))
        }
        Anyone | Newcomers => Ok(()),
        Players | PlayersAndOperator => caller.player().map(drop),
        PlayersAndBackend => caller.creator().map(drop),
        Operator => {
            caller.check_operator(&format!("only the operator and the back-end call {}", C::NAME))
        }
    }
}
