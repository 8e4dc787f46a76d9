// Numbers and times in words.

/** A `Duration` or a `Timestamp`. */
interface Time {
  seconds: bigint;
  nanos: number;
}

const DATE = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

export const SIGNED = new Intl.NumberFormat("en", {
  signDisplay: "exceptZero",
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
});

const inSeconds = ({ seconds, nanos }: Time): number => Number(seconds) + nanos / 1e9;

export const date = (time: Time | Date): string =>
  DATE.format(time instanceof Date ? time : 1000 * inSeconds(time));

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? "" : "s"}`;

/** In the largest unit that measures it exactly. */
export function duration(time: Time): string {
  const total = inSeconds(time);
  const units = Object.entries({ day: 86_400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => total && total % size === 0) ?? ["second", 1];
  return counted(total / size, unit);
}
