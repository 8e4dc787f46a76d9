import { type DescMessage, type DescService, type MessageInitShape, type MessageShape } from "@bufbuild/protobuf";
export interface CallOptions {
    /** Stops the call and its retries. It may have taken effect all the same. */
    signal?: AbortSignal;
    /** Sent in place of the client's. An empty one sends none. */
    token?: string;
}
type Call<M> = M extends {
    input: infer In extends DescMessage;
    output: infer Out extends DescMessage;
    methodKind: infer Kind;
} ? (request?: MessageInitShape<In>, options?: CallOptions) => Kind extends "unary" ? Promise<MessageShape<Out>> : AsyncGenerator<MessageShape<Out>> : never;
declare const ON_THE_SOCKET: readonly ["play", "watchGame", "watchMyGames", "watchTournament", "watchChat", "watchPresence"];
/** A function for each of a service's calls. */
export type Service<S extends DescService> = {
    [Name in Exclude<keyof S["method"], (typeof ON_THE_SOCKET)[number]>]: Call<S["method"][Name]>;
};
export declare class Calls {
    #private;
    constructor(url: string, token: () => Promise<string | undefined>, onRetry: (error: Error) => void);
    service<S extends DescService>(service: S): Service<S>;
    close(): void;
}
export {};
