// The numbers that the server draws in a game with a seed, as in src/rules/chance.rs.
import { createHash } from "node:crypto";
const WORD = 1n << 32n;
const CHACHA_CONSTANTS = [0x61707865, 0x3320646e, 0x79622d32, 0x6b206574];
const COLUMNS_AND_DIAGONALS = [
    [0, 4, 8, 12],
    [1, 5, 9, 13],
    [2, 6, 10, 14],
    [3, 7, 11, 15],
    [0, 5, 10, 15],
    [1, 6, 11, 12],
    [2, 7, 8, 13],
    [3, 4, 9, 14],
];
/** Node's own ChaCha has 20 rounds, and the server's has 8. */
function* chaCha8(key) {
    const keyWords = Array.from({ length: 8 }, (_, at) => key.readUInt32LE(4 * at));
    for (let block = 0;; block++) {
        const input = Uint32Array.of(...CHACHA_CONSTANTS, ...keyWords, block, 0, 0, 0);
        const words = input.slice();
        const mix = (sum, added, rotated, bits) => {
            words[sum] += words[added];
            const word = words[rotated] ^ words[sum];
            words[rotated] = (word << bits) | (word >>> (32 - bits));
        };
        for (let round = 0; round < 8; round += 2) {
            for (const [a, b, c, d] of COLUMNS_AND_DIAGONALS) {
                mix(a, b, d, 16);
                mix(c, d, b, 12);
                mix(a, b, d, 8);
                mix(c, d, b, 7);
            }
        }
        yield* words.map((word, at) => word + input[at]);
    }
}
export function chance(seed, purpose, occasion) {
    const numbers = Buffer.alloc(16);
    numbers.writeBigUInt64LE(seed);
    numbers.writeBigUInt64LE(BigInt(occasion), 8);
    const words = chaCha8(createHash("sha256").update(numbers).update(purpose).digest());
    // Canon's method, as in the `rand` crate.
    return (n) => {
        const scaled = () => BigInt(words.next().value) * BigInt(n);
        const product = scaled();
        const fraction = product % WORD;
        const carries = fraction > WORD - BigInt(n) && fraction + scaled() / WORD >= WORD;
        return Number(product / WORD) + Number(carries);
    };
}
