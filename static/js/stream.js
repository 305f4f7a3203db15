// Follows a session's changes, by server-sent events or, in surplus tabs, by asking.
import { ask } from "./connection.js";
import { session } from "./storage.js";

const SILENCE_MS = 50_000; // the server pings every 20 seconds
const POLL_MS = 3000;
// Over HTTP/1.1 a browser has six connections to a server, for all its tabs together.
const MOST_STREAMS = 3;

export function follow({ version, onState, onOnline = () => {} }) {
  const tabs = window.BroadcastChannel && new BroadcastChannel("streams");
  const status = { hasConnected: false };
  let source, timer, newerStreams, isGone;

  const show = (id, shown) => document.getElementById(id)?.toggleAttribute("hidden", !shown);
  const later = (action, delay) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };

  function stop() {
    source?.close();
    source = null;
    clearTimeout(timer);
  }

  function online() {
    status.hasConnected = true;
    show("offline", false);
    onOnline();
  }

  function gone() {
    isGone = true;
    stop();
    show("gone", true);
    window.caches?.open("pages").then((pages) => pages.delete(session.url));
  }

  // Also tells a dead link from a dead connection, which a failed stream does not.
  async function poll() {
    stop();
    const next = () => (newerStreams >= MOST_STREAMS ? poll() : open());
    try {
      const answer = await ask(`${session.url}state/?since=${version()}`);
      if (answer.status === 404) return gone();
      if (answer.status >= 400) throw new Error(answer.body.message);
      if (answer.status === 200) onState(answer.body);
      online();
    } catch {
      show("offline", true);
    }
    if (!source && !document.hidden) later(next, POLL_MS);
  }

  function open() {
    stop();
    if (isGone || document.hidden) return;
    newerStreams = 0;
    tabs?.postMessage("opened");
    const language = document.documentElement.lang;
    source = new EventSource(`/events/${session.link}/?lang=${language}&since=${version()}`);
    const alive = () => later(poll, SILENCE_MS);
    alive();
    source.addEventListener("open", online);
    source.addEventListener("ping", alive);
    source.addEventListener("board", (event) => onState(JSON.parse(event.data)));
    source.addEventListener("gone", gone);
    source.addEventListener("error", poll);
  }

  tabs?.addEventListener("message", () => {
    if (source && ++newerStreams >= MOST_STREAMS) poll();
  });
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", poll);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return status;
}
