// Wreckers: a party game of secret roles. It shows timed and secret phases, choices that can be
// changed, eliminations and hidden teams. A move is the number of a seat, or "nobody".
const range = (length) => [...Array(length).keys()];
const A_ROLE = { wrecker: "a wrecker", lookout: "the lookout", villager: "a villager" };

/** @returns {string[]} */
function rolesFor(seats) {
  const wreckers = Math.floor((seats + 1) / 4);
  return range(seats).map((at) => (at < wreckers ? "wrecker" : at === wreckers ? "lookout" : "villager"));
}

// These work on a view too, in which the roles that the seat does not know are null.
const seatsOf = ({ roles }) => range(roles.length);
const present = (game) => seatsOf(game).filter((seat) => game.fates[seat] === null);
const isWrecker = (game, seat) => game.roles[seat] === "wrecker";
const isAwake = (game, seat) =>
  !game.winner && game.fates[seat] === null && (!game.night || game.roles[seat] !== "villager");

function choices(game, seat) {
  const others = present(game).filter((other) => other !== seat);
  const all = game.night ? others.filter((other) => !isWrecker(game, seat) || !isWrecker(game, other)) : others;
  return [...all, ...(game.night ? [] : ["nobody"])].filter((choice) => choice !== game.picks[seat]);
}

const waitedFor = (state) => seatsOf(state).filter((seat) => isAwake(state, seat) && state.picks[seat] === null);
const teamOf = (state, wreckers) => seatsOf(state).filter((seat) => isWrecker(state, seat) === wreckers);
const winners = (state) => (state.winner ? teamOf(state, state.winner === "wreckers") : []);

function mostPicked(state, voters, candidates) {
  const votes = candidates.map((candidate) => voters.filter((seat) => state.picks[seat] === candidate).length);
  const most = Math.max(...votes);
  return candidates.filter((_, at) => votes[at] === most);
}

function putOut(state, seat, fate, say) {
  state.fates[seat] = fate;
  say(`{${seat}} is ${fate}, and was ${A_ROLE[state.roles[seat]]}.`);
  const wreckers = present(state).filter((other) => isWrecker(state, other)).length;
  if (wreckers === 0) state.winner = "villagers";
  else if (2 * wreckers >= present(state).length) state.winner = "wreckers";
  if (state.winner) say(`The ${state.winner} have won.`);
}

// Someone is lost every night, by lot if need be, so the game ends even if nobody moves.
function endNight(state, random, say) {
  const lookout = state.roles.indexOf("lookout");
  const watched = state.picks[lookout];
  if (state.fates[lookout] === null && watched !== null) {
    state.watched.push(watched);
    say(`You saw that {${watched}} is ${A_ROLE[state.roles[watched]]}.`, { to: [lookout] });
  }
  const wreckers = present(state).filter((seat) => isWrecker(state, seat));
  const victims = mostPicked(state, wreckers, present(state).filter((seat) => !isWrecker(state, seat)));
  say("The sun rises.");
  putOut(state, victims[random.int(victims.length)], "lost at sea", say);
}

function endDay(state, say) {
  const candidates = [...present(state), "nobody"];
  for (const candidate of candidates) {
    const voters = present(state).filter((seat) => state.picks[seat] === candidate);
    if (voters.length > 0) say(`For ${nameOf(candidate)}: ${voters.map(nameOf).join(", ")}.`);
  }
  const [chosen, ...tied] = mostPicked(state, present(state), candidates);
  if (chosen === "nobody" || tied.length > 0) say("Nobody is banished.");
  else putOut(state, chosen, "banished", say);
}

function endPhase(state, random, say) {
  if (state.night) endNight(state, random, say);
  else endDay(state, say);
  state.picks.fill(null);
  if (state.winner) return;
  state.night = !state.night;
  if (state.night) say(`Night ${++state.day} falls.`);
}

const nameOf = (choice) => (choice === "nobody" ? choice : `{${choice}}`);
const heading = ({ winner, night, day }) => (winner ? `The ${winner} have won` : `${night ? "Night" : "Day"} ${day}`);

function advice(view, seat) {
  if (seat === null) return "You are watching.";
  const role = `You are ${A_ROLE[view.roles[seat]]}.`;
  if (!isAwake(view, seat)) return view.winner || view.fates[seat] ? role : `${role} Sleep well.`;
  return `${role} ${!view.night ? "Banish whom?" : isWrecker(view, seat) ? "Sink whose boat?" : "Watch whom?"}`;
}

function notes(view, seat) {
  const pickers = view.picks.filter((pick) => pick === seat).length;
  const picked = pickers > 0 && (pickers > 1 ? `picked by ${pickers}` : "picked");
  return [view.roles[seat], view.fates[seat], view.voted.includes(seat) && "has voted", picked].filter(Boolean);
}

/**
 * @typedef {number | string} Move
 * @typedef {{ day: number, night: boolean, winner: string | null, fates: (string | null)[] }} Village
 * @typedef {Village & { roles: string[], picks: (Move | null)[], watched: number[] }} State
 * @typedef {Village & { roles: (string | null)[], picks: (Move | null)[], voted: number[] }} View
 * @type {import("./tidelog").Game<State, Move, View>}
 */
export default {
  name: "wreckers",
  title: "Wreckers",
  about: [
    "About one in four of this fishing village is a wrecker, and only the wreckers know who. " +
      "The villagers win when no wrecker is left. The wreckers win when they are half of those who remain.",
    "Each night the wreckers pick a boat to sink, and its owner is out. If they tie or pick none, chance decides. " +
      "The lookout, who is on the villagers' side, watches one person and learns their role at dawn.",
    "Each day, talk it over and vote in secret to banish someone, or nobody. A tie banishes nobody.",
    "A night lasts up to 45 seconds and a day up to 3 minutes. You can change your choice until everyone has chosen. " +
      "Whoever is out has their role shown, and still wins with their side.",
  ].join("\n\n"),
  seats: [5, 16],

  setup({ seats, random, say }) {
    const roles = random.shuffle(rolesFor(seats));
    const wreckers = range(seats).filter((seat) => roles[seat] === "wrecker");
    say("Night 1 falls.");
    // A seat sees who else was told a line, so each villager gets their own.
    roles.forEach((role, seat) => say(`You are ${A_ROLE[role]}.`, { to: [seat] }));
    if (wreckers.length > 1) say(`The wreckers are ${wreckers.map(nameOf).join(", ")}.`, { to: wreckers });
    const blank = () => roles.map(() => null);
    return { day: 1, night: true, winner: null, roles, fates: blank(), picks: blank(), watched: [] };
  },

  phase: ({ winner, night, day }) =>
    winner ? null : { name: `${night ? "night" : "day"} ${day}`, seconds: night ? 45 : 180, secret: night },
  toMove: waitedFor,
  mayMove: (state) => seatsOf(state).filter((seat) => isAwake(state, seat) && state.picks[seat] !== null),
  moves: choices,
  text: String,

  play(state, seat, pick, random, say) {
    if (!state.night) {
      say(`{${seat}} ${state.picks[seat] === null ? "has voted" : "has changed their vote"}.`);
      say(`You vote for ${nameOf(pick)}.`, { to: [seat] });
    } else {
      // A line for everyone would give the mover away.
      const to = present(state).filter((other) => state.roles[other] === state.roles[seat]);
      say(`{${seat}} picks ${nameOf(pick)}.`, { to });
    }
    state.picks[seat] = pick;
    if (waitedFor(state).length === 0) endPhase(state, random, say);
  },

  timeout: (state, seats, random, say) => endPhase(state, random, say),

  leave(state, seat, random, say) {
    if (state.winner || state.fates[seat]) return;
    putOut(state, seat, "gone", say);
    if (!state.winner && waitedFor(state).length === 0) endPhase(state, random, say);
  },

  // A seat that is gone put itself out, and loses for it.
  eliminated: (state) => seatsOf(state).filter((seat) => state.fates[seat] && state.fates[seat] !== "gone"),
  teams: (state) => [teamOf(state, true), teamOf(state, false)],
  winners,
  scores(state) {
    const won = winners(state);
    return seatsOf(state).map((seat) => (won.includes(seat) ? 1 : 0));
  },

  view({ day, night, winner, fates, roles, picks, watched }, seat) {
    const mine = seat === null ? null : roles[seat];
    const isAlly = (other) => other === seat || (mine === "wrecker" && roles[other] === mine);
    const knows = (other) => winner || fates[other] || isAlly(other) || (mine === "lookout" && watched.includes(other));
    return {
      day,
      night,
      winner,
      fates,
      roles: roles.map((role, other) => (knows(other) ? role : null)),
      picks: picks.map((pick, other) => ((night ? isAlly(other) : other === seat) ? pick : null)),
      voted: night ? [] : range(roles.length).filter((other) => picks[other] !== null),
    };
  },

  // Deals the roles that this seat does not know, and makes up the votes that it has not seen.
  guess(view, seat, random) {
    const { voted, ...known } = view;
    const unknown = rolesFor(view.roles.length);
    for (const role of view.roles) if (role) unknown.splice(unknown.indexOf(role), 1);
    random.shuffle(unknown);
    const anyOf = (list) => list[random.int(list.length)];
    return {
      ...known,
      roles: view.roles.map((role) => role ?? unknown.splice(-1)[0]),
      picks: view.picks.map((pick, other) => pick ?? (voted.includes(other) ? anyOf(choices(view, other)) : null)),
      watched: view.roles[seat] === "lookout" ? seatsOf(view).filter((other) => view.roles[other]) : [],
    };
  },

  draw: (view, seat) =>
    [
      `${heading(view)}. ${advice(view, seat)}`,
      ...seatsOf(view).map((other) => [`${other}`.padStart(2), `{${other}}`, notes(view, other).join(", ")].join("  ")),
    ].join("\n"),

  // Two columns of large buttons, for a phone.
  svg(view, seat) {
    const [sky, card, ink, faint, light] = view.night
      ? ["#111c36", "#27385f", "#f4f1e6", "#b4c0dc", "#f4f1e6"]
      : ["#d5e9f2", "#ffffff", "#16283c", "#4c6073", "#f5b324"];
    const moves = seat !== null && isAwake(view, seat) ? choices(view, seat) : [];
    const buttons = [...seatsOf(view), ...(view.night || view.winner ? [] : ["nobody"])];
    const dots = { wrecker: "#e0523f", lookout: "#3d9be0", villager: "#4fae72" };
    // The inner <svg> cuts off a long name, so the dot has the seat's number.
    const button = (choice, at) => `<g ${moves.includes(choice) ? `data-move="${choice}"` : ""}>
      <svg x="${12 + 172 * (at % 2)}" y="${92 + 60 * Math.floor(at / 2)}" width="164" height="54">
        <g opacity="${view.fates[choice] ? 0.55 : 1}">
          <rect x="1.5" y="1.5" width="161" height="51" rx="10" fill="${card}" stroke-width="3"
            stroke="${seat !== null && view.picks[seat] === choice ? "#f08a24" : card}"/>
          <circle cx="18" cy="21" r="9" fill="${dots[view.roles[choice] ?? ""] ?? "none"}" stroke="${faint}"/>
          <text x="18" y="25" font-size="11" text-anchor="middle" fill="${ink}">${choice === "nobody" ? "" : choice}</text>
          <text x="31" y="26" font-size="16" font-weight="bold" fill="${ink}">${nameOf(choice)}</text>
          <text x="12" y="43" font-size="12" fill="${faint}">${notes(view, choice).join(" · ")}</text>
        </g></svg></g>`;
    const height = 100 + 60 * Math.ceil(buttons.length / 2);
    return `<svg viewBox="0 0 360 ${height}" width="360" height="${height}" font-family="sans-serif">
      <rect width="360" height="${height}" rx="14" fill="${sky}"/>
      <circle cx="324" cy="34" r="18" fill="${light}"/>
      ${view.night ? `<circle cx="315" cy="28" r="16" fill="${sky}"/>` : ""}
      <text x="16" y="42" font-size="22" font-weight="bold" fill="${ink}">${heading(view)}</text>
      <text x="16" y="74" font-size="16" fill="${ink}">${advice(view, seat)}</text>
      ${buttons.map(button).join("")}</svg>`;
  },
};
