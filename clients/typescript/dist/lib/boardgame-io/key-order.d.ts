import type { BoardgameView, Position } from "./types.js";
export declare const asJson: <T>(value: T) => T;
/** The position as JSON. Each object has an entry: where its keys would be if sorted, or "". */
export declare function pack({ G, ctx, plugins }: Position): BoardgameView;
export declare function unpack({ G, ctx, plugins, keyOrder }: BoardgameView): Position;
