//! The limits that several modules share, each with its unit and reason. A game's
//! own bounds are among its rules, and a limit that only one file needs may stand in that file.

use std::{num::NonZeroU32, ops::RangeInclusive, time::Duration};

// What a request may hold.

/// Any request but `ImportGame`.
pub const MAX_MESSAGE_BYTES: usize = 1 << 20;
/// An `ImportGame` request, as protobuf or as JSON. It holds the longest record: for each seat its
/// allowance, and the sequence, time and keys of each event that it can cause.
pub const MAX_IMPORT_BYTES: usize = MAX_SEATS * (16 << 20);
/// A move as text. It is several times a fleet of ten ships with the longest names.
pub const MAX_MOVE_TEXT_BYTES: usize = 4096;
pub const MAX_REQUEST_ID_BYTES: usize = 64;
pub const MAX_NAME_CHARS: usize = 64;
pub const MAX_AGE_YEARS: u32 = 150;
/// As long as OpenID Connect lets a subject be.
pub const MAX_EXTERNAL_ID_BYTES: usize = 255;
/// Each label is a few rows to rewrite when its game starts or ends.
pub const MAX_LABELS: usize = 16;
pub const MAX_LABEL_KEY_BYTES: usize = 64;
pub const MAX_LABEL_VALUE_BYTES: usize = 256;
/// An id in a record, which may come from another program.
pub const MAX_RECORDED_ID_BYTES: usize = 64;
/// How far a record may end in the future before `tidelog import` warns. Clocks differ a little.
pub const MAX_RECORD_CLOCK_LEAD: Duration = Duration::from_secs(60);
/// Items of lists, maps and objects in one request. While it is built, each may take a kilobyte.
pub const MAX_REQUEST_VALUES: usize = 10_000;
/// The same for one event of a record: more than its move, announcement and draws can have.
pub const MAX_EVENT_VALUES: usize = 32_000;
/// A `--waiting-timeout` under this gets a warning: a friend needs longer to follow a link.
pub const SHORT_WAITING_TIMEOUT: Duration = Duration::from_secs(60);
/// Any one span of a clock: longer than postal games take, and far from overflow.
pub const MAX_CLOCK_SPAN: Duration = Duration::from_secs(365 * 24 * 3600);
/// Shorter heartbeats are stretched to this, so that idle streams stay cheap.
pub const MIN_HEARTBEAT: Duration = Duration::from_millis(100);
pub const DEFAULT_PAGE_SIZE: u32 = 50;
pub const MAX_PAGE_SIZE: u32 = 200;
/// A PNG's width in pixels. Below it the text cannot be read, and the cost grows with its square.
pub const PNG_WIDTHS: RangeInclusive<u32> = 200..=2000;
pub const DEFAULT_PNG_WIDTH: u32 = 1000;
/// A taller picture is scaled down to this many pixels.
pub const MAX_PNG_HEIGHT: u32 = 4000;
pub const DEFAULT_ANALYSED_MOVES: u32 = 5;
/// The moves in one analysis: more than the largest board has cells.
pub const MAX_ANALYSED_MOVES: u32 = 1000;
/// The moves of a line that is tried. It is as long as a standard game can be.
pub const MAX_LINE_MOVES: usize = 200;

// One game.

/// Seats in one game: a set of seats is two bytes.
pub const MAX_SEATS: usize = 16;
/// A waiting game with this many events takes no more joins.
pub const MAX_EVENTS: u32 = 5000;
pub const MAX_PROPOSALS_PER_SEAT: u32 = 1000;
/// A seat that has had this many gifts of time gets no more from players.
pub const MAX_GIFTS_BY_PLAYERS: u32 = 200;
/// The same for the operator. It is higher, so that players cannot use it up.
pub const MAX_GIFTS_BY_OPERATOR: u32 = 1000;
/// Events in a record: for each seat its moves, two changes to clocks with each, and its proposals.
pub const MAX_RECORD_EVENTS: usize = MAX_SEATS * 4 * ALLOWANCE.moves as usize;
/// A record's file. It leaves room for the longest record, indented and in UTF-16.
pub const MAX_RECORD_FILE_BYTES: usize = 4 * MAX_IMPORT_BYTES;
/// Takebacks stop once they have undone this much.
pub(crate) const MAX_TAKEN_BACK: LogSize = LogSize { moves: 2500, bytes: 256 << 10 };
/// Up to this many bytes of play, a takeback can reach any move. Stored logs rely on it.
pub const FULL_TAKEBACK_LOG_BYTES: u32 = 512 << 10;
/// Beyond that it reaches so many pages of moves. A page is full at so many bytes.
pub const TAKEBACK_PAGES: usize = 32;
pub const TAKEBACK_PAGE_BYTES: usize = 2048;
/// The longest pause that players can agree.
pub const MAX_AGREED_PAUSE: Duration = Duration::from_secs(30 * 24 * 3600);
/// How long a game whose rules have failed waits for an upgrade.
pub const PAUSE_FOR_UPGRADE: Duration = Duration::from_secs(7 * 24 * 3600);
/// A game that has been paused so often is paused by nobody again.
pub const MAX_PAUSES: u32 = 1000;
/// The games that one `UpgradeGames` may name.
pub const MAX_NAMED_UPGRADES: usize = 1000;
/// A late seat's bot plays its turn out, up to so many moves. Then the seat has a new turn.
pub const MAX_AUTO_MOVES_PER_TURN: u8 = 32;
/// With auto-move, this many timeouts in a row forfeit.
pub const TIMEOUTS_TO_FORFEIT: u8 = 3;
/// Events that follow from one by themselves. Sixteen seats that go out together take 33.
pub const MAX_FOLLOW_UPS: usize = 100;

// Clubs.

/// Tokens of one player. One more signs the oldest out.
pub const MAX_DEVICES: usize = 50;
pub const SIGN_IN_CODE_LIFE: Duration = Duration::from_secs(10 * 60);
/// Players whom one player has blocked.
pub const MAX_BLOCKS: u32 = 1000;
pub const MAX_LADDERS: u32 = 10_000;
pub const MAX_LADDER_NAME_CHARS: usize = 40;
pub const MAX_CHAT_CHARS: usize = 500;
/// What one author may say in one game, deleted messages included.
pub const MAX_MESSAGES_PER_SEATED_PLAYER: u32 = 500;
pub const MAX_MESSAGES_PER_SPECTATOR: u32 = 100;
/// For a channel that any number of people can come to: the spectators', and a waiting game's.
pub const MAX_MESSAGES_PER_OPEN_CHANNEL: u32 = 5000;
/// Messages that are read at a time, and so the most that a stream holds.
pub const CHAT_PAGE_MESSAGES: u32 = 32;
/// A player stays present this long after their last watch, so that a reload does not show.
pub const PRESENCE_GRACE: Duration = Duration::from_secs(5);
/// Changes of presence are gathered for this long, so that a crowd costs few messages.
pub const PRESENCE_PAUSE: Duration = Duration::from_millis(250);
/// A seeker who asked for `while_watching` leaves after this long without a watch.
pub const MAX_SEEKER_ABSENCE: Duration = Duration::from_secs(10);

// Custom games. Sizes are those of compact JSON.

pub const MAX_SCRIPT_BYTES: usize = 1 << 20;
pub const MAX_GAME_NAME_CHARS: usize = 40;
/// A title, and the version of a game in Rust. It fits a script's version.
pub const MAX_GAME_TITLE_CHARS: usize = 64;
/// One interpreter's heap. A script of the largest size takes about a tenth of it.
pub const MAX_SCRIPT_MEMORY_BYTES: usize = 64 << 20;
/// The heaps of all interpreters that are not in use. A small script's is 200 KB, and its last state.
pub const IDLE_INTERPRETER_BYTES: usize = 64 << 20;
/// So many are kept however large they are.
pub const MIN_IDLE_INTERPRETERS: usize = 4;
/// Half of a thread's stack.
pub const MAX_SCRIPT_STACK_BYTES: usize = 1 << 20;
/// The processor time that a script gets for one move, view or picture.
pub const MAX_SCRIPT_CPU: Duration = Duration::from_secs(1);
/// The time that one call may compute or sleep in rules that cannot be stopped: Rust, or the inside
/// of a built-in function.
pub const MAX_RULES_TIME: Duration = Duration::from_millis(1900);
/// The same for a bot's search.
pub const MAX_SEARCH_TIME: Duration = Duration::from_secs(30);
/// An import gives up its thread and its caller's turn this often.
pub const IMPORT_SLICE: Duration = Duration::from_millis(50);
/// A search whose counted work misses most of its cost answers after this much processor time.
pub const MAX_SEARCH_CPU: Duration = Duration::from_secs(2);
/// Before that, trying each move for a win in one may take this much, whatever the level.
pub const MAX_WIN_CHECK_CPU: Duration = Duration::from_secs(10);
/// A search and its check for a loss in one take this much together.
pub const MAX_LOSS_CHECK_CPU: Duration = Duration::from_secs(3);
/// Threads that run one game's rules, so that rules which hang cannot take every thread.
pub const RULES_THREADS_PER_GAME: usize = 32;
/// Of those, so many work for one caller at once.
pub const RULES_THREADS_PER_CALLER: usize = 2;
/// And so many for the timeouts that the server finds by itself.
pub const RULES_THREADS_FOR_TIMEOUTS: usize = 8;
/// A game's rules get another thread whenever their queue stands still this long.
pub const RULES_STANDSTILL: Duration = Duration::from_millis(5);
/// A state, a view, a list of moves, or a picture. Each fits a reply several times over.
pub const MAX_STATE_BYTES: usize = 256 << 10;
pub const MAX_LISTED_MOVES: usize = 10_000;
pub const MAX_MOVE_BYTES: usize = 4096;
/// Options are in every row of a list of games.
pub const MAX_OPTIONS_BYTES: usize = 4096;
pub const MAX_ANNOUNCEMENT_BYTES: usize = 16 << 10;
/// What the rules say in one event.
pub const MAX_LINES: usize = 200;
pub const MAX_LINES_BYTES: usize = 16 << 10;
pub const MAX_ABOUT_CHARS: usize = 4000;
pub const MAX_PHASE_NAME_CHARS: usize = 64;
/// The schemas of all of a game's options.
pub const MAX_OPTION_SCHEMAS_BYTES: usize = 32 << 10;
/// An object costs protobuf three levels, and its decoders stop at a hundred.
pub const MAX_JSON_DEPTH: usize = 24;
/// Numbers that chance gives for one event.
pub const MAX_DRAWS: usize = 10_000;
/// What one seat may add to a log. A move's bytes are those of its event, with all that it changes.
/// Logs are folded by this and by the next, so changing either needs a new format.
pub(crate) const ALLOWANCE: LogSize = LogSize { moves: 20_000, bytes: 5 << 20 };
/// A seat that has spent its allowance is out if that is over so many times what each opponent has.
/// So a game in which one seat makes twice the moves still ends by its scores.
pub const FAR_AHEAD_FACTOR: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(crate) struct LogSize {
    pub moves: u32,
    pub bytes: u32,
}

// Sign-in with JWTs.

/// As long as HS256's hash, which RFC 7518 demands: anyone with a token can try secrets offline.
pub const MIN_JWT_SECRET_BYTES: usize = 32;
/// How far `nbf` may lie ahead, so that a new token works though the issuer's clock is fast.
pub const MAX_ISSUER_CLOCK_LEAD: Duration = Duration::from_secs(60);
/// Room for dozens of keys with their certificates.
pub const MAX_JWKS_BYTES: usize = 256 << 10;
/// Fetching a JWKS, from the name's look-up to the last byte. Callers may be waiting.
pub const JWKS_TIMEOUT: Duration = Duration::from_secs(5);
/// A JWKS is read no more often than this, however many unknown keys callers name.
pub const MIN_JWKS_AGE: Duration = Duration::from_secs(10);
/// How long a key may go on working after its issuer has removed it.
pub const MAX_JWKS_AGE: Duration = Duration::from_secs(10 * 60);

// One server.

/// Calls being served at once. More get TRY_AGAIN, which keeps memory and waiting bounded.
pub const MAX_CALLS_IN_FLIGHT: usize = 2048;
/// A request counts as one more call for each so many bytes, since decoded it may be a hundred
/// times its size.
pub const REQUEST_BYTES_PER_CALL: usize = 4096;
/// Of those calls, so many are only for moves, resignations and proposals.
pub const CALLS_KEPT_FOR_MOVES: usize = 256;
/// Those are for callers who have fewer calls than this in flight.
pub const FEW_CALLS: usize = 16;
/// One caller may use this much of the capacity that the others leave.
pub const CALLER_PERCENT_OF_CAPACITY: usize = 75;
/// One caller's costly calls that run at once, and its pages of logs that are read at once.
pub const NARROW_LANE_CALLS: usize = 4;
/// The same for cheap calls, which must be many if they are to share commits.
pub const WIDE_LANE_CALLS: usize = 128;
/// How long a call waits behind its caller's others, before it gets TRY_AGAIN.
pub const MAX_LANE_WAIT: Duration = Duration::from_secs(10);
/// Calls of a crowd that wait for capacity. More get TRY_AGAIN.
pub const MAX_WAITING_CALLS: usize = 20_000;
/// Long enough for a slow machine to serve them all, since a refused one only comes again.
pub const MAX_CAPACITY_WAIT: Duration = Duration::from_secs(30);
/// A larger request does not wait, since it would be held decoded. It fits a move or a watch.
pub const MAX_WAITING_REQUEST_BYTES: usize = 256;
/// So many calls in flight, by callers who have few each, are a crowd.
pub const CROWD_CALLS: usize = 256;
/// For this long after a restart, the time that a crowd takes to get in costs no clock.
pub const MAX_RETURN_TIME: Duration = Duration::from_secs(60);
/// What has arrived of all imports over [`MAX_MESSAGE_BYTES`] that are not decoded yet.
pub const LARGE_IMPORT_BYTES_AT_ONCE: usize = 2 * MAX_IMPORT_BYTES;
/// The size of those that are being checked and stored. One that is larger goes alone.
pub const MAX_DECODED_IMPORT_BYTES: usize = 16 << 20;
/// The time for each MiB of such an import, so that one which stands still gives its memory back.
pub const MAX_UPLOAD_PAUSE: Duration = Duration::from_secs(30);
/// A call beyond a rate or a share is refused only after this pause, which slows a retry loop.
pub const MIN_SHED_PAUSE: Duration = Duration::from_millis(100);
/// A large request's pause is this long for each call that it counts as.
pub const SHED_PAUSE_PER_CALL: Duration = Duration::from_millis(10);
/// Replies that a stream sends before it lets its caller's other streams run.
pub const REPLIES_BETWEEN_YIELDS: u32 = 32;
/// Requests of one Play stream that have been read and not answered. It fills a wide lane.
pub const PLAY_REQUESTS_AT_ONCE: usize = WIDE_LANE_CALLS;
/// Answers that a Play stream keeps for a client that is behind. Then it reads no more requests.
pub const PLAY_UNSENT_ANSWERS: usize = 32;
/// The same in bytes, for large answers. It always keeps one.
pub const PLAY_UNSENT_BYTES: usize = 256 << 10;
/// Of a page of the log, a stream keeps events up to this size, and reads the rest again.
pub const STREAM_PAGE_BYTES: usize = 128 << 10;
/// A watcher keeps the last board that it sent for the other watchers, if it is no larger.
pub const MAX_KEPT_VIEW_BYTES: usize = 16 << 10;
/// Calls and streams on one connection. A front-end server holds a stream for each player.
pub const MAX_STREAMS_PER_CONNECTION: u32 = 20_000;
/// Calls that a client has cancelled before the server took them up. One more closes the
/// connection, so a gateway can drop all of its calls at once.
pub const MAX_ABANDONED_CALLS: usize = MAX_STREAMS_PER_CONNECTION as usize;
/// What a connection may send before it is read. h2 closes one whose unread small frames, at up to
/// 256 bytes each, pass half of this. So it holds a frame from each call, and the moves
/// of 150 to 200 Play streams that are held back.
pub const CONNECTION_WINDOW_BYTES: u32 = 64 << 20;
/// What one call may send before it is read. It is HTTP/2's own default. With more, a few Play
/// streams that are held back would use up their connection's space for frames.
pub const STREAM_WINDOW_BYTES: u32 = 64 << 10;
/// Connections that wait to be accepted. With the usual 128, some of a crowd that comes back after
/// a restart would be reset.
pub const MAX_WAITING_CONNECTIONS: i32 = 4096;
/// A client that stalls in the TLS handshake would otherwise keep its place for ever. A WebSocket
/// that has no request by then counts as a spectator's.
pub const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(10);
/// The files of a certificate are read no more often than this, however many clients connect.
pub const MIN_CERTIFICATE_AGE: Duration = Duration::from_secs(1);
/// Writes waiting for the database. More get TRY_AGAIN.
pub const MAX_QUEUED_WRITES: usize = 4096;
/// Writes in one commit, which bounds how long the next commit waits.
pub const MAX_COMMIT_GROUP: usize = 512;
/// Games that the server ends or leaves together: enough to share commits, and few enough that other
/// games' moves get in between.
pub const SERVER_COMMANDS_AT_ONCE: usize = 32;
/// Tries of a command that keeps losing races, before it gets TRY_AGAIN.
pub const MAX_ATTEMPTS: usize = 64;
/// Events that are read from the database at a time, and so the most that a stream holds.
pub const LOG_PAGE_EVENTS: u32 = 256;
/// Events kept in memory for a game's watchers. One who is further behind reads the database.
pub const RECENT_EVENTS: usize = 8;
/// The same in bytes, with their positions. The last is always kept. Two of the largest states fit.
pub const RECENT_BYTES: usize = 640 << 10;
/// Changed games that a WatchMyGames stream has not read. Beyond it the client must reconnect.
pub const MAX_INBOX_BACKLOG: usize = 4096;
/// Games kept in memory, unless a flag says otherwise. They take about 500 MB in mid-play.
pub const DEFAULT_CACHED_GAMES: usize = 100_000;
/// Unless a flag says otherwise, they may take one part in so many of the memory that the process
/// may use. The rest is for calls, streams and the allocator.
pub const CACHE_MEMORY_DIVISOR: u64 = 4;
/// The machine's memory, where the system does not tell it.
pub const ASSUMED_MEMORY_BYTES: u64 = 4 << 30;
/// Versions of scripts that stay loaded though no game in memory has them.
pub const IDLE_SCRIPT_VERSIONS: usize = 8;
/// How long a game waits for players, unless a flag says otherwise.
pub const DEFAULT_WAITING_TIMEOUT: Duration = Duration::from_secs(7 * 24 * 3600);
/// Tokens and names kept in memory: two players for each game of a full default cache.
pub const CACHED_PLAYERS: usize = 200_000;
/// Games whose bots wait to think. The turns of further games wait in the database.
pub const MAX_BOT_GAMES: usize = 10_000;
/// How long one read or commit may take before the database counts as down.
pub const DATABASE_TIMEOUT: Duration = Duration::from_secs(5);
/// How long to wait for a connection, or for another program's lock on the database.
pub const DATABASE_BUSY_TIMEOUT: Duration = Duration::from_secs(2);
/// How long each of several PostgreSQL hosts may take to accept, so that a call can try the next.
pub const POSTGRES_HOST_TIMEOUT: Duration = Duration::from_secs(2);
/// SQLite's write-ahead log. It is a little more than SQLite's own checkpoints let it reach.
pub const MAX_WAL_BYTES: u64 = 36 << 20;
/// How long a checkpoint waits for the reads that are under way, while new reads and commits wait.
pub const MAX_CHECKPOINT_WAIT: Duration = Duration::from_secs(1);
/// How soon a stream or a listener tries again while the database is down.
pub const DATABASE_RETRY_DELAY: Duration = Duration::from_millis(250);
/// How long a command waits for a query that it shares, so that one dead connection stalls few.
pub const MAX_SHARED_QUERY_WAIT: Duration = Duration::from_millis(500);
/// Connections for reads. Writes have one of their own.
pub const SQLITE_READERS: u32 = 4;
pub const POSTGRES_READERS: usize = 8;
/// Running games that one page of a list loads at the same time.
pub const LOADS_PER_LIST: usize = 4;
/// A server that has not been able to beat for this long has had an outage, whatever the cause.
pub const MAX_HEARTBEAT_GAP: Duration = Duration::from_secs(3);
/// Stalls of less than this in all are credited only when a clock runs out, to keep logs short.
pub const BRIEF_STALL: Duration = Duration::from_millis(100);
/// An error's message travels in a header, which proxies and clients cap at a few kilobytes.
pub const MAX_ERROR_MESSAGE_CHARS: usize = 400;
/// A connection that is silent for this long is probed, and closed if its client has vanished.
pub const KEEPALIVE_INTERVAL: Duration = Duration::from_secs(60);
/// A WebSocket is pinged this often, and dropped if it says nothing until the next ping is due.
/// Many proxies close a connection that is silent for 30 or 60 s.
pub const SOCKET_PING_INTERVAL: Duration = Duration::from_secs(25);
/// How long a stopping server waits for calls, and then for its own work. Twice this is under 5 s.
pub const DRAIN_TIMEOUT: Duration = Duration::from_secs(2);

// The feed and webhooks.

/// Entries at which a page of the feed is closed, and events that a reader folds at a time.
pub const FEED_PAGE_ENTRIES: usize = 1024;
/// The least time between two pages of the feed, and between two commits for webhooks, so that
/// they take little of the writer's time.
pub const FEED_PAUSE: Duration = Duration::from_millis(10);
/// Positions that the feed's readers share. A game with none is folded from its start.
pub const FEED_CACHED_POSITIONS: usize = 8192;
/// They hold no states, but may hold moves that can be taken back.
pub const FEED_CACHED_BYTES: usize = 48 << 20;
/// Logs that a reader folds from their start at a time. Each set-up may be as large as a state.
pub const FEED_LOGS_FROM_START: usize = 32;
/// Long enough for a reader that is down over a holiday.
pub const DEFAULT_FEED_RETENTION: Duration = Duration::from_secs(7 * 24 * 3600);
/// With less, even a reader who keeps up would lose its place.
pub const MIN_FEED_RETENTION: Duration = Duration::from_secs(1);
/// The least that the Standard Webhooks specification allows.
pub const MIN_WEBHOOK_SECRET_BYTES: usize = 24;
/// One attempt, from the name's look-up to the answer.
pub const WEBHOOK_TIMEOUT: Duration = Duration::from_secs(15);
/// Requests under way, each for another game. It allows 1,280 a second that take 50 ms.
pub const MAX_WEBHOOKS_AT_ONCE: usize = 64;
/// So that messages on which the receiver hangs cannot take every place.
pub const MAX_WEBHOOK_RETRIES_AT_ONCE: usize = 32;
pub const FIRST_WEBHOOK_RETRY: Duration = Duration::from_secs(1);
/// How long a receiver that is back may have to wait for a message.
pub const MAX_WEBHOOK_RETRY_DELAY: Duration = Duration::from_secs(5 * 60);
/// From a message's first failure. Then its game's later messages go ahead.
pub const WEBHOOK_GIVE_UP: Duration = Duration::from_secs(24 * 3600);
/// How long the other servers wait for the one that delivers, before they take over.
pub const WEBHOOK_LEASE: Duration = Duration::from_secs(4);

// Tournaments.

pub const MAX_TOURNAMENT_PLAYERS: usize = 1000;
/// Its games grow with the square of this: 2,016 of them, or twice as many.
pub const MAX_ROUND_ROBIN_PLAYERS: usize = 64;
/// With the largest field, a reply then stays under the 4 MiB that gRPC's clients take by default.
pub const MAX_SWISS_ROUNDS: u32 = 50;
/// A round's games that are created together, so that a move waits for no more of them.
pub const TOURNAMENT_GAMES_AT_ONCE: usize = 16;
/// Tournaments that a server takes to their next round at once.
pub const TOURNAMENTS_AT_ONCE: usize = 4;
/// Tournaments kept in memory. The largest take 2 MB each.
pub const CACHED_TOURNAMENTS: usize = 64;
/// How long a read waits for a round's games to be created. Then it shows the pairings without them.
pub const MAX_ROUND_START_WAIT: Duration = Duration::from_secs(2);
/// The pause after an update, for each standing and pairing sent to a watcher: ten times their cost.
pub const TOURNAMENT_UPDATE_PAUSE_PER_ROW: Duration = Duration::from_micros(5);
pub const MAX_TOURNAMENT_UPDATE_PAUSE: Duration = Duration::from_secs(5);

// The `tidelog` command.

/// How long a server may be unreachable, or silent, before a command gives up.
pub const CLIENT_TIMEOUT: Duration = Duration::from_secs(60);
/// Games in one trial of `tidelog arena`, which keeps every move's time in memory.
pub const MAX_ARENA_GAMES: i64 = 1_000_000;

// Several servers.

/// How long a token or a name stays cached, and so how long another server's change may go unseen.
pub const MAX_SHARED_CACHE_AGE: Duration = Duration::from_secs(1);
/// How often streams are checked against the database, and so how long a lost notification delays them.
pub const POLL_INTERVAL: Duration = Duration::from_secs(1);

// Quotas.

/// This many periods' worth of a rate may come at once.
pub const RATE_BURST: NonZeroU32 = NonZeroU32::new(10).unwrap();

/// How much one caller, or all together, may use. 0 lifts a quota.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quotas {
    /// Waiting and running games that one player created or sits in. Invitations do not count.
    pub games_per_player: u32,
    /// Open and running tournaments that one player organises or is in. Invitations do not count.
    pub tournaments_per_player: u32,
    /// Streams that one player holds open.
    pub streams_per_player: u32,
    /// Hints, analyses and reviews that one player, or one address without a token, waits for at once.
    pub hints_per_player: u32,
    /// Streams that the server holds open.
    pub streams: u32,
    /// Connections that the server holds open.
    pub connections: u32,
    /// Calls a second by one player. Ten seconds' worth may come at once.
    pub calls_per_second: u32,
    /// Calls a second without a valid token from one address, which may be a whole front-end.
    /// Ten seconds' worth may come at once.
    pub anonymous_calls_per_second: u32,
    /// Sign-ups a minute from one address. Ten minutes' worth may come at once.
    pub signups_per_minute: u32,
    /// Streams without a token that one address holds open.
    pub anonymous_streams: u32,
    /// PNGs a second for one player, or without a token for one address. Ten seconds' worth may
    /// come at once.
    pub pictures_per_second: u32,
    /// Chat messages a second by one player. Ten seconds' worth may come at once.
    pub messages_per_second: u32,
}

impl Quotas {
    /// What a server has unless told otherwise.
    pub const DEFAULT: Self = Self {
        games_per_player: 1000,
        tournaments_per_player: 20,
        streams_per_player: 200,
        hints_per_player: 4,
        streams: 100_000,
        connections: 20_000,
        calls_per_second: 500,
        anonymous_calls_per_second: 5000,
        signups_per_minute: 1000,
        anonymous_streams: 20_000,
        pictures_per_second: 10,
        messages_per_second: 1,
    };

    /// No quotas, for load tests and trusted back-ends.
    pub const NONE: Self = Self {
        games_per_player: 0,
        tournaments_per_player: 0,
        streams_per_player: 0,
        hints_per_player: 0,
        streams: 0,
        connections: 0,
        calls_per_second: 0,
        anonymous_calls_per_second: 0,
        signups_per_minute: 0,
        anonymous_streams: 0,
        pictures_per_second: 0,
        messages_per_second: 0,
    };
}

impl Default for Quotas {
    fn default() -> Self {
        Self::DEFAULT
    }
}
