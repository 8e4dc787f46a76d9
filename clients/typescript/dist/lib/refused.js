/** The server said no, and nothing has changed. The message is for people. */
export class Refused extends Error {
    reason;
    metadata;
    name = "Refused";
    constructor(reason, message, metadata = {}) {
        super(message);
        this.reason = reason;
        this.metadata = metadata;
    }
}
export const isRefused = (error, reason) => error instanceof Refused && error.reason === reason;
/** The server could not be reached in time. The message says why. */
export class Unreachable extends Error {
    name = "Unreachable";
}
