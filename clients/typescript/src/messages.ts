// The whole API, as generated from proto/.

export * from "./gen/tidelog/v1/battleship_pb.js";
export * from "./gen/tidelog/v1/blue_lagoon_pb.js";
export * from "./gen/tidelog/v1/cell_pb.js";
export * from "./gen/tidelog/v1/chat_service_pb.js";
export * from "./gen/tidelog/v1/custom_pb.js";
export * from "./gen/tidelog/v1/error_pb.js";
export * from "./gen/tidelog/v1/event_pb.js";
export * from "./gen/tidelog/v1/game_pb.js";
export * from "./gen/tidelog/v1/game_service_pb.js";
export * from "./gen/tidelog/v1/ladder_service_pb.js";
export * from "./gen/tidelog/v1/move_pb.js";
export * from "./gen/tidelog/v1/player_service_pb.js";
export * from "./gen/tidelog/v1/review_pb.js";
export * from "./gen/tidelog/v1/score_pb.js";
export * from "./gen/tidelog/v1/tournament_pb.js";
export * from "./gen/tidelog/v1/tournament_service_pb.js";
