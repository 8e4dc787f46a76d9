import { Client, type ClientOptions } from "./client.js";
export interface ConnectOptions extends ClientOptions {
    /** Who to play as. With no name, token or remembered profile, the client is a spectator. */
    name?: string;
    /** A sign-in code from another device, in place of a name. It works once. */
    code?: string;
    /** How long to try before failing with `Unreachable`. Default: 10. */
    timeoutSeconds?: number;
}
/** Signs in and connects. From then on the client reconnects by itself, until it is closed. */
export declare function connect(url: string, options?: ConnectOptions): Promise<Client>;
