# Made by generate.py from proto/. Do not edit.

from typing import Literal

from .cell_pb2 import Cell
from .battleship_pb2 import BattleshipRules
from .battleship_pb2 import ShipClass
from .battleship_pb2 import Ship
from .battleship_pb2 import BattleshipMove
from .battleship_pb2 import Shot
from .battleship_pb2 import Fleet
from .battleship_pb2 import BattleshipEvent
from .battleship_pb2 import BattleshipState
from .battleship_pb2 import BattleshipScore
from .blue_lagoon_pb2 import BlueLagoonRules
from .blue_lagoon_pb2 import LagoonMap
from .blue_lagoon_pb2 import PlacedItem
from .blue_lagoon_pb2 import Deal
from .blue_lagoon_pb2 import BlueLagoonMove
from .blue_lagoon_pb2 import BlueLagoonEvent
from .blue_lagoon_pb2 import BlueLagoonState
from .blue_lagoon_pb2 import PhaseScore
from .blue_lagoon_pb2 import BlueLagoonScore
from .blue_lagoon_pb2 import Item
from .blue_lagoon_pb2 import ITEM_UNSPECIFIED
from .blue_lagoon_pb2 import ITEM_COCONUT
from .blue_lagoon_pb2 import ITEM_BAMBOO
from .blue_lagoon_pb2 import ITEM_WATER
from .blue_lagoon_pb2 import ITEM_PRECIOUS_STONE
from .blue_lagoon_pb2 import ITEM_STATUETTE
from .blue_lagoon_pb2 import Piece
from .blue_lagoon_pb2 import PIECE_UNSPECIFIED
from .blue_lagoon_pb2 import PIECE_SETTLER
from .blue_lagoon_pb2 import PIECE_VILLAGE
from .blue_lagoon_pb2 import LagoonPhase
from .blue_lagoon_pb2 import LAGOON_PHASE_UNSPECIFIED
from .blue_lagoon_pb2 import LAGOON_PHASE_EXPLORATION
from .blue_lagoon_pb2 import LAGOON_PHASE_SETTLEMENT
from .chat_service_pb2 import ChatMessage
from .chat_service_pb2 import SendMessageRequest
from .chat_service_pb2 import SendMessageResponse
from .chat_service_pb2 import WatchChatRequest
from .chat_service_pb2 import WatchChatResponse
from .chat_service_pb2 import DeleteMessageRequest
from .chat_service_pb2 import DeleteMessageResponse
from .custom_pb2 import CustomRules
from .custom_pb2 import CustomMove
from .custom_pb2 import CustomEvent
from .custom_pb2 import CustomState
from .error_pb2 import ErrorReason
from .error_pb2 import ERROR_REASON_UNSPECIFIED
from .error_pb2 import ERROR_REASON_INVALID_FIELD
from .error_pb2 import ERROR_REASON_ILLEGAL_MOVE
from .error_pb2 import ERROR_REASON_REQUEST_ID_REUSED
from .error_pb2 import ERROR_REASON_INVALID_RECORD
from .error_pb2 import ERROR_REASON_INVALID_TOKEN
from .error_pb2 import ERROR_REASON_NOT_YOUR_SEAT
from .error_pb2 import ERROR_REASON_NOT_ALLOWED
from .error_pb2 import ERROR_REASON_GAME_NOT_FOUND
from .error_pb2 import ERROR_REASON_PLAYER_NOT_FOUND
from .error_pb2 import ERROR_REASON_NOT_YOUR_TURN
from .error_pb2 import ERROR_REASON_WRONG_STATUS
from .error_pb2 import ERROR_REASON_SEAT_TAKEN
from .error_pb2 import ERROR_REASON_PROPOSAL_UNAVAILABLE
from .error_pb2 import ERROR_REASON_STALE_SEQUENCE
from .error_pb2 import ERROR_REASON_SEQUENCE_OUT_OF_RANGE
from .error_pb2 import ERROR_REASON_LIMIT_REACHED
from .error_pb2 import ERROR_REASON_TRY_AGAIN
from .error_pb2 import ERROR_REASON_CORRUPT_LOG
from .error_pb2 import ERROR_REASON_RULES_FAILED
from .error_pb2 import ERROR_REASON_UNKNOWN_RULES
from .error_pb2 import ERROR_REASON_SUSPENDED
from .error_pb2 import ERROR_REASON_CURSOR_EXPIRED
from .error_pb2 import ERROR_REASON_TOURNAMENT_NOT_FOUND
from .score_pb2 import Score
from .score_pb2 import Outcome
from .game_pb2 import Game
from .game_pb2 import Settings
from .game_pb2 import Clock
from .game_pb2 import Seat
from .game_pb2 import Proposal
from .game_pb2 import Viewpoint
from .game_pb2 import GameKind
from .game_pb2 import GAME_KIND_UNSPECIFIED
from .game_pb2 import GAME_KIND_BATTLESHIP
from .game_pb2 import GAME_KIND_BLUE_LAGOON
from .game_pb2 import GAME_KIND_CUSTOM
from .game_pb2 import BotLevel
from .game_pb2 import BOT_LEVEL_UNSPECIFIED
from .game_pb2 import BOT_LEVEL_RANDOM
from .game_pb2 import BOT_LEVEL_CASUAL
from .game_pb2 import BOT_LEVEL_STRONG
from .game_pb2 import BOT_LEVEL_EXPERT
from .event_pb2 import Event
from .event_pb2 import GameRecord
from .move_pb2 import Move
from .review_pb2 import RatedMove
from .review_pb2 import AnalyzePositionRequest
from .review_pb2 import AnalyzePositionResponse
from .review_pb2 import ReviewGameRequest
from .review_pb2 import ReviewGameResponse
from .tournament_pb2 import Tournament
from .tournament_pb2 import Standing
from .tournament_pb2 import Pairing
from .tournament_service_pb2 import CreateTournamentRequest
from .tournament_service_pb2 import CreateTournamentResponse
from .tournament_service_pb2 import JoinTournamentRequest
from .tournament_service_pb2 import JoinTournamentResponse
from .tournament_service_pb2 import LeaveTournamentRequest
from .tournament_service_pb2 import LeaveTournamentResponse
from .tournament_service_pb2 import StartTournamentRequest
from .tournament_service_pb2 import StartTournamentResponse
from .tournament_service_pb2 import SetResultRequest
from .tournament_service_pb2 import SetResultResponse
from .tournament_service_pb2 import CancelTournamentRequest
from .tournament_service_pb2 import CancelTournamentResponse
from .tournament_service_pb2 import DeleteTournamentRequest
from .tournament_service_pb2 import DeleteTournamentResponse
from .tournament_service_pb2 import GetTournamentRequest
from .tournament_service_pb2 import GetTournamentResponse
from .tournament_service_pb2 import ListTournamentsRequest
from .tournament_service_pb2 import ListTournamentsResponse
from .tournament_service_pb2 import WatchTournamentRequest
from .tournament_service_pb2 import WatchTournamentResponse
from .game_service_pb2 import SeatRequest
from .game_service_pb2 import CreateGameRequest
from .game_service_pb2 import CreateGameResponse
from .game_service_pb2 import JoinGameRequest
from .game_service_pb2 import JoinGameResponse
from .game_service_pb2 import LeaveGameRequest
from .game_service_pb2 import LeaveGameResponse
from .game_service_pb2 import FindGameRequest
from .game_service_pb2 import FindGameResponse
from .game_service_pb2 import GetGameRequest
from .game_service_pb2 import GetGameResponse
from .game_service_pb2 import ListGamesRequest
from .game_service_pb2 import ListGamesResponse
from .game_service_pb2 import MakeMoveRequest
from .game_service_pb2 import MakeMoveResponse
from .game_service_pb2 import SuggestMoveRequest
from .game_service_pb2 import SuggestMoveResponse
from .game_service_pb2 import ResignRequest
from .game_service_pb2 import ResignResponse
from .game_service_pb2 import ProposeRequest
from .game_service_pb2 import ProposeResponse
from .game_service_pb2 import AnswerProposalRequest
from .game_service_pb2 import AnswerProposalResponse
from .game_service_pb2 import WatchGameRequest
from .game_service_pb2 import WatchGameResponse
from .game_service_pb2 import WatchMyGamesRequest
from .game_service_pb2 import WatchMyGamesResponse
from .game_service_pb2 import ReplayGameRequest
from .game_service_pb2 import ReplayGameResponse
from .game_service_pb2 import RenderGameRequest
from .game_service_pb2 import RenderGameResponse
from .game_service_pb2 import ForkGameRequest
from .game_service_pb2 import ForkGameResponse
from .game_service_pb2 import RematchGameRequest
from .game_service_pb2 import RematchGameResponse
from .game_service_pb2 import ExportGameRequest
from .game_service_pb2 import ExportGameResponse
from .game_service_pb2 import ImportGameRequest
from .game_service_pb2 import ImportGameResponse
from .game_service_pb2 import DeleteGameRequest
from .game_service_pb2 import DeleteGameResponse
from .game_service_pb2 import AdjudicateGameRequest
from .game_service_pb2 import AdjudicateGameResponse
from .game_service_pb2 import GiveTimeRequest
from .game_service_pb2 import GiveTimeResponse
from .game_service_pb2 import WatchAllGamesRequest
from .game_service_pb2 import WatchAllGamesResponse
from .game_service_pb2 import CustomGame
from .game_service_pb2 import ListCustomGamesRequest
from .game_service_pb2 import ListCustomGamesResponse
from .game_service_pb2 import PlayRequest
from .game_service_pb2 import PlayResponse
from .game_service_pb2 import StartGameRequest
from .game_service_pb2 import StartGameResponse
from .game_service_pb2 import UndoMoveRequest
from .game_service_pb2 import UndoMoveResponse
from .game_service_pb2 import PauseGameRequest
from .game_service_pb2 import PauseGameResponse
from .game_service_pb2 import AnnulGameRequest
from .game_service_pb2 import AnnulGameResponse
from .game_service_pb2 import UpgradeGamesRequest
from .game_service_pb2 import UpgradeGamesResponse
from .game_service_pb2 import WatchPresenceRequest
from .game_service_pb2 import WatchPresenceResponse
from .ladder_service_pb2 import Ladder
from .ladder_service_pb2 import CreateLadderRequest
from .ladder_service_pb2 import CreateLadderResponse
from .ladder_service_pb2 import CloseLadderRequest
from .ladder_service_pb2 import CloseLadderResponse
from .ladder_service_pb2 import ListLaddersRequest
from .ladder_service_pb2 import ListLaddersResponse
from .player_service_pb2 import Player
from .player_service_pb2 import Rating
from .player_service_pb2 import CreatePlayerRequest
from .player_service_pb2 import CreatePlayerResponse
from .player_service_pb2 import GetPlayerRequest
from .player_service_pb2 import GetPlayerResponse
from .player_service_pb2 import UpdatePlayerRequest
from .player_service_pb2 import UpdatePlayerResponse
from .player_service_pb2 import RotateTokenRequest
from .player_service_pb2 import RotateTokenResponse
from .player_service_pb2 import DeletePlayerRequest
from .player_service_pb2 import DeletePlayerResponse
from .player_service_pb2 import ListLeadersRequest
from .player_service_pb2 import ListLeadersResponse
from .player_service_pb2 import CreateSignInCodeRequest
from .player_service_pb2 import CreateSignInCodeResponse
from .player_service_pb2 import SignInRequest
from .player_service_pb2 import SignInResponse
from .player_service_pb2 import SignOutRequest
from .player_service_pb2 import SignOutResponse
from .player_service_pb2 import LinkJwtRequest
from .player_service_pb2 import LinkJwtResponse
from .player_service_pb2 import BlockPlayerRequest
from .player_service_pb2 import BlockPlayerResponse
from .player_service_pb2 import ListPlayersRequest
from .player_service_pb2 import ListPlayersResponse
from .player_service_pb2 import ExportPlayerRequest
from .player_service_pb2 import ExportPlayerResponse

Reason = Literal[
    "INVALID_FIELD",
    "ILLEGAL_MOVE",
    "REQUEST_ID_REUSED",
    "INVALID_RECORD",
    "INVALID_TOKEN",
    "NOT_YOUR_SEAT",
    "NOT_ALLOWED",
    "GAME_NOT_FOUND",
    "PLAYER_NOT_FOUND",
    "NOT_YOUR_TURN",
    "WRONG_STATUS",
    "SEAT_TAKEN",
    "PROPOSAL_UNAVAILABLE",
    "STALE_SEQUENCE",
    "SEQUENCE_OUT_OF_RANGE",
    "LIMIT_REACHED",
    "TRY_AGAIN",
    "CORRUPT_LOG",
    "RULES_FAILED",
    "UNKNOWN_RULES",
    "SUSPENDED",
    "CURSOR_EXPIRED",
    "TOURNAMENT_NOT_FOUND",
]

__all__ = [
    "Reason",
    "Cell",
    "BattleshipRules",
    "ShipClass",
    "Ship",
    "BattleshipMove",
    "Shot",
    "Fleet",
    "BattleshipEvent",
    "BattleshipState",
    "BattleshipScore",
    "BlueLagoonRules",
    "LagoonMap",
    "PlacedItem",
    "Deal",
    "BlueLagoonMove",
    "BlueLagoonEvent",
    "BlueLagoonState",
    "PhaseScore",
    "BlueLagoonScore",
    "Item",
    "ITEM_UNSPECIFIED",
    "ITEM_COCONUT",
    "ITEM_BAMBOO",
    "ITEM_WATER",
    "ITEM_PRECIOUS_STONE",
    "ITEM_STATUETTE",
    "Piece",
    "PIECE_UNSPECIFIED",
    "PIECE_SETTLER",
    "PIECE_VILLAGE",
    "LagoonPhase",
    "LAGOON_PHASE_UNSPECIFIED",
    "LAGOON_PHASE_EXPLORATION",
    "LAGOON_PHASE_SETTLEMENT",
    "ChatMessage",
    "SendMessageRequest",
    "SendMessageResponse",
    "WatchChatRequest",
    "WatchChatResponse",
    "DeleteMessageRequest",
    "DeleteMessageResponse",
    "CustomRules",
    "CustomMove",
    "CustomEvent",
    "CustomState",
    "ErrorReason",
    "ERROR_REASON_UNSPECIFIED",
    "ERROR_REASON_INVALID_FIELD",
    "ERROR_REASON_ILLEGAL_MOVE",
    "ERROR_REASON_REQUEST_ID_REUSED",
    "ERROR_REASON_INVALID_RECORD",
    "ERROR_REASON_INVALID_TOKEN",
    "ERROR_REASON_NOT_YOUR_SEAT",
    "ERROR_REASON_NOT_ALLOWED",
    "ERROR_REASON_GAME_NOT_FOUND",
    "ERROR_REASON_PLAYER_NOT_FOUND",
    "ERROR_REASON_NOT_YOUR_TURN",
    "ERROR_REASON_WRONG_STATUS",
    "ERROR_REASON_SEAT_TAKEN",
    "ERROR_REASON_PROPOSAL_UNAVAILABLE",
    "ERROR_REASON_STALE_SEQUENCE",
    "ERROR_REASON_SEQUENCE_OUT_OF_RANGE",
    "ERROR_REASON_LIMIT_REACHED",
    "ERROR_REASON_TRY_AGAIN",
    "ERROR_REASON_CORRUPT_LOG",
    "ERROR_REASON_RULES_FAILED",
    "ERROR_REASON_UNKNOWN_RULES",
    "ERROR_REASON_SUSPENDED",
    "ERROR_REASON_CURSOR_EXPIRED",
    "ERROR_REASON_TOURNAMENT_NOT_FOUND",
    "Score",
    "Outcome",
    "Game",
    "Settings",
    "Clock",
    "Seat",
    "Proposal",
    "Viewpoint",
    "GameKind",
    "GAME_KIND_UNSPECIFIED",
    "GAME_KIND_BATTLESHIP",
    "GAME_KIND_BLUE_LAGOON",
    "GAME_KIND_CUSTOM",
    "BotLevel",
    "BOT_LEVEL_UNSPECIFIED",
    "BOT_LEVEL_RANDOM",
    "BOT_LEVEL_CASUAL",
    "BOT_LEVEL_STRONG",
    "BOT_LEVEL_EXPERT",
    "Event",
    "GameRecord",
    "Move",
    "RatedMove",
    "AnalyzePositionRequest",
    "AnalyzePositionResponse",
    "ReviewGameRequest",
    "ReviewGameResponse",
    "Tournament",
    "Standing",
    "Pairing",
    "CreateTournamentRequest",
    "CreateTournamentResponse",
    "JoinTournamentRequest",
    "JoinTournamentResponse",
    "LeaveTournamentRequest",
    "LeaveTournamentResponse",
    "StartTournamentRequest",
    "StartTournamentResponse",
    "SetResultRequest",
    "SetResultResponse",
    "CancelTournamentRequest",
    "CancelTournamentResponse",
    "DeleteTournamentRequest",
    "DeleteTournamentResponse",
    "GetTournamentRequest",
    "GetTournamentResponse",
    "ListTournamentsRequest",
    "ListTournamentsResponse",
    "WatchTournamentRequest",
    "WatchTournamentResponse",
    "SeatRequest",
    "CreateGameRequest",
    "CreateGameResponse",
    "JoinGameRequest",
    "JoinGameResponse",
    "LeaveGameRequest",
    "LeaveGameResponse",
    "FindGameRequest",
    "FindGameResponse",
    "GetGameRequest",
    "GetGameResponse",
    "ListGamesRequest",
    "ListGamesResponse",
    "MakeMoveRequest",
    "MakeMoveResponse",
    "SuggestMoveRequest",
    "SuggestMoveResponse",
    "ResignRequest",
    "ResignResponse",
    "ProposeRequest",
    "ProposeResponse",
    "AnswerProposalRequest",
    "AnswerProposalResponse",
    "WatchGameRequest",
    "WatchGameResponse",
    "WatchMyGamesRequest",
    "WatchMyGamesResponse",
    "ReplayGameRequest",
    "ReplayGameResponse",
    "RenderGameRequest",
    "RenderGameResponse",
    "ForkGameRequest",
    "ForkGameResponse",
    "RematchGameRequest",
    "RematchGameResponse",
    "ExportGameRequest",
    "ExportGameResponse",
    "ImportGameRequest",
    "ImportGameResponse",
    "DeleteGameRequest",
    "DeleteGameResponse",
    "AdjudicateGameRequest",
    "AdjudicateGameResponse",
    "GiveTimeRequest",
    "GiveTimeResponse",
    "WatchAllGamesRequest",
    "WatchAllGamesResponse",
    "CustomGame",
    "ListCustomGamesRequest",
    "ListCustomGamesResponse",
    "PlayRequest",
    "PlayResponse",
    "StartGameRequest",
    "StartGameResponse",
    "UndoMoveRequest",
    "UndoMoveResponse",
    "PauseGameRequest",
    "PauseGameResponse",
    "AnnulGameRequest",
    "AnnulGameResponse",
    "UpgradeGamesRequest",
    "UpgradeGamesResponse",
    "WatchPresenceRequest",
    "WatchPresenceResponse",
    "Ladder",
    "CreateLadderRequest",
    "CreateLadderResponse",
    "CloseLadderRequest",
    "CloseLadderResponse",
    "ListLaddersRequest",
    "ListLaddersResponse",
    "Player",
    "Rating",
    "CreatePlayerRequest",
    "CreatePlayerResponse",
    "GetPlayerRequest",
    "GetPlayerResponse",
    "UpdatePlayerRequest",
    "UpdatePlayerResponse",
    "RotateTokenRequest",
    "RotateTokenResponse",
    "DeletePlayerRequest",
    "DeletePlayerResponse",
    "ListLeadersRequest",
    "ListLeadersResponse",
    "CreateSignInCodeRequest",
    "CreateSignInCodeResponse",
    "SignInRequest",
    "SignInResponse",
    "SignOutRequest",
    "SignOutResponse",
    "LinkJwtRequest",
    "LinkJwtResponse",
    "BlockPlayerRequest",
    "BlockPlayerResponse",
    "ListPlayersRequest",
    "ListPlayersResponse",
    "ExportPlayerRequest",
    "ExportPlayerResponse",
]
