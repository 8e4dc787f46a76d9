// Which tabs may keep a stream open. Over HTTP/1.1 all tabs share six connections to a server, so
// six streams would leave none for moves.

const MAX_STREAMING_TABS = 3;

const channel = new BroadcastChannel("tidelog");
const changes = new EventTarget();
const thisTab = Math.random();
/** The visible tabs that were used more recently than this one. */
const ahead = new Set<number>();
let streaming = false;

export const mayStream = (): boolean => streaming;

export const onMayStreamChange = (listener: () => void, options?: AddEventListenerOptions): void =>
  changes.addEventListener("change", listener, options);

function decide(): void {
  const before = streaming;
  streaming = !document.hidden && ahead.size < MAX_STREAMING_TABS;
  if (streaming !== before) changes.dispatchEvent(new Event("change"));
}

function announce(): void {
  ahead.clear();
  channel.postMessage({ tab: thisTab, hidden: document.hidden });
  decide();
}

channel.onmessage = ({ data }: MessageEvent<{ tab: number; hidden: boolean }>) => {
  if (data.hidden) ahead.delete(data.tab);
  else ahead.add(data.tab);
  decide();
};
for (const use of ["visibilitychange", "focus", "pointerdown"]) addEventListener(use, announce);
announce();
