# Made by generate.py from proto/. Do not edit.

from .. import v1
from ..service import Form, Service, Stream, Unary


class ChatService(Service[Form]):
    send_message = Unary("ChatService/SendMessage", v1.SendMessageRequest, v1.SendMessageResponse)
    watch_chat = Stream("ChatService/WatchChat", v1.WatchChatRequest, v1.WatchChatResponse)
    delete_message = Unary("ChatService/DeleteMessage", v1.DeleteMessageRequest, v1.DeleteMessageResponse)


class TournamentService(Service[Form]):
    create_tournament = Unary("TournamentService/CreateTournament", v1.CreateTournamentRequest, v1.CreateTournamentResponse)
    join_tournament = Unary("TournamentService/JoinTournament", v1.JoinTournamentRequest, v1.JoinTournamentResponse)
    leave_tournament = Unary("TournamentService/LeaveTournament", v1.LeaveTournamentRequest, v1.LeaveTournamentResponse)
    start_tournament = Unary("TournamentService/StartTournament", v1.StartTournamentRequest, v1.StartTournamentResponse)
    set_result = Unary("TournamentService/SetResult", v1.SetResultRequest, v1.SetResultResponse)
    cancel_tournament = Unary("TournamentService/CancelTournament", v1.CancelTournamentRequest, v1.CancelTournamentResponse)
    delete_tournament = Unary("TournamentService/DeleteTournament", v1.DeleteTournamentRequest, v1.DeleteTournamentResponse)
    get_tournament = Unary("TournamentService/GetTournament", v1.GetTournamentRequest, v1.GetTournamentResponse)
    list_tournaments = Unary("TournamentService/ListTournaments", v1.ListTournamentsRequest, v1.ListTournamentsResponse)
    watch_tournament = Stream("TournamentService/WatchTournament", v1.WatchTournamentRequest, v1.WatchTournamentResponse)


class GameService(Service[Form]):
    create_game = Unary("GameService/CreateGame", v1.CreateGameRequest, v1.CreateGameResponse)
    join_game = Unary("GameService/JoinGame", v1.JoinGameRequest, v1.JoinGameResponse)
    leave_game = Unary("GameService/LeaveGame", v1.LeaveGameRequest, v1.LeaveGameResponse)
    find_game = Unary("GameService/FindGame", v1.FindGameRequest, v1.FindGameResponse)
    get_game = Unary("GameService/GetGame", v1.GetGameRequest, v1.GetGameResponse)
    list_games = Unary("GameService/ListGames", v1.ListGamesRequest, v1.ListGamesResponse)
    make_move = Unary("GameService/MakeMove", v1.MakeMoveRequest, v1.MakeMoveResponse)
    suggest_move = Unary("GameService/SuggestMove", v1.SuggestMoveRequest, v1.SuggestMoveResponse)
    resign = Unary("GameService/Resign", v1.ResignRequest, v1.ResignResponse)
    propose = Unary("GameService/Propose", v1.ProposeRequest, v1.ProposeResponse)
    answer_proposal = Unary("GameService/AnswerProposal", v1.AnswerProposalRequest, v1.AnswerProposalResponse)
    watch_game = Stream("GameService/WatchGame", v1.WatchGameRequest, v1.WatchGameResponse)
    watch_my_games = Stream("GameService/WatchMyGames", v1.WatchMyGamesRequest, v1.WatchMyGamesResponse)
    replay_game = Stream("GameService/ReplayGame", v1.ReplayGameRequest, v1.ReplayGameResponse)
    render_game = Unary("GameService/RenderGame", v1.RenderGameRequest, v1.RenderGameResponse)
    fork_game = Unary("GameService/ForkGame", v1.ForkGameRequest, v1.ForkGameResponse)
    rematch_game = Unary("GameService/RematchGame", v1.RematchGameRequest, v1.RematchGameResponse)
    export_game = Unary("GameService/ExportGame", v1.ExportGameRequest, v1.ExportGameResponse)
    import_game = Unary("GameService/ImportGame", v1.ImportGameRequest, v1.ImportGameResponse)
    delete_game = Unary("GameService/DeleteGame", v1.DeleteGameRequest, v1.DeleteGameResponse)
    adjudicate_game = Unary("GameService/AdjudicateGame", v1.AdjudicateGameRequest, v1.AdjudicateGameResponse)
    give_time = Unary("GameService/GiveTime", v1.GiveTimeRequest, v1.GiveTimeResponse)
    watch_all_games = Stream("GameService/WatchAllGames", v1.WatchAllGamesRequest, v1.WatchAllGamesResponse)
    list_custom_games = Unary("GameService/ListCustomGames", v1.ListCustomGamesRequest, v1.ListCustomGamesResponse)
    analyze_position = Unary("GameService/AnalyzePosition", v1.AnalyzePositionRequest, v1.AnalyzePositionResponse)
    review_game = Stream("GameService/ReviewGame", v1.ReviewGameRequest, v1.ReviewGameResponse)
    start_game = Unary("GameService/StartGame", v1.StartGameRequest, v1.StartGameResponse)
    undo_move = Unary("GameService/UndoMove", v1.UndoMoveRequest, v1.UndoMoveResponse)
    pause_game = Unary("GameService/PauseGame", v1.PauseGameRequest, v1.PauseGameResponse)
    annul_game = Unary("GameService/AnnulGame", v1.AnnulGameRequest, v1.AnnulGameResponse)
    upgrade_games = Unary("GameService/UpgradeGames", v1.UpgradeGamesRequest, v1.UpgradeGamesResponse)
    watch_presence = Stream("GameService/WatchPresence", v1.WatchPresenceRequest, v1.WatchPresenceResponse)


class LadderService(Service[Form]):
    create_ladder = Unary("LadderService/CreateLadder", v1.CreateLadderRequest, v1.CreateLadderResponse)
    close_ladder = Unary("LadderService/CloseLadder", v1.CloseLadderRequest, v1.CloseLadderResponse)
    list_ladders = Unary("LadderService/ListLadders", v1.ListLaddersRequest, v1.ListLaddersResponse)


class PlayerService(Service[Form]):
    create_player = Unary("PlayerService/CreatePlayer", v1.CreatePlayerRequest, v1.CreatePlayerResponse)
    get_player = Unary("PlayerService/GetPlayer", v1.GetPlayerRequest, v1.GetPlayerResponse)
    update_player = Unary("PlayerService/UpdatePlayer", v1.UpdatePlayerRequest, v1.UpdatePlayerResponse)
    rotate_token = Unary("PlayerService/RotateToken", v1.RotateTokenRequest, v1.RotateTokenResponse)
    delete_player = Unary("PlayerService/DeletePlayer", v1.DeletePlayerRequest, v1.DeletePlayerResponse)
    list_leaders = Unary("PlayerService/ListLeaders", v1.ListLeadersRequest, v1.ListLeadersResponse)
    create_sign_in_code = Unary("PlayerService/CreateSignInCode", v1.CreateSignInCodeRequest, v1.CreateSignInCodeResponse)
    sign_in = Unary("PlayerService/SignIn", v1.SignInRequest, v1.SignInResponse)
    sign_out = Unary("PlayerService/SignOut", v1.SignOutRequest, v1.SignOutResponse)
    link_jwt = Unary("PlayerService/LinkJwt", v1.LinkJwtRequest, v1.LinkJwtResponse)
    block_player = Unary("PlayerService/BlockPlayer", v1.BlockPlayerRequest, v1.BlockPlayerResponse)
    list_players = Unary("PlayerService/ListPlayers", v1.ListPlayersRequest, v1.ListPlayersResponse)
    export_player = Stream("PlayerService/ExportPlayer", v1.ExportPlayerRequest, v1.ExportPlayerResponse)
