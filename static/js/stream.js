// Follows a session or a tournament by server-sent events. If too many tabs are open, or the
// stream fails, it polls.
import { ask } from "./connection.js";
import { session } from "./storage.js";

const SILENCE_MS = 50_000; // the server pings every 20 seconds
const POLL_MS = 3000;
// Over HTTP/1.1 a browser has six connections to a server, for all its tabs together.
const MAX_STREAMS = 3;

export function follow({ version, onState, onOnline = () => {} }) {
  const tabs = window.BroadcastChannel && new BroadcastChannel("streams");
  const status = { hasConnected: false };
  let source, timer, newerStreams, isGone;

  const show = (id, shown) => document.getElementById(id)?.toggleAttribute("hidden", !shown);
  const setTimer = (action, delay) => {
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

  function onLinkGone() {
    isGone = true;
    stop();
    show("gone", true);
    window.caches?.open("pages").then((pages) => pages.delete(session.url));
  }

  // Unlike a failed stream, this can tell a link that no longer works from a lost connection.
  async function poll() {
    stop();
    const next = () => (newerStreams >= MAX_STREAMS ? poll() : open());
    try {
      const answer = await ask(`${session.url}state/?since=${version()}`);
      if (answer.status === 404) return onLinkGone();
      if (answer.status >= 400) throw new Error(answer.body.message);
      if (answer.status === 200) onState(answer.body);
      online();
    } catch {
      show("offline", true);
    }
    if (!source && !document.hidden) setTimer(next, POLL_MS);
  }

  function open() {
    stop();
    if (isGone || document.hidden) return;
    newerStreams = 0;
    tabs?.postMessage("opened");
    const language = document.documentElement.lang;
    source = new EventSource(`/events/${session.link}/?lang=${language}&since=${version()}`);
    const resetSilenceTimer = () => setTimer(poll, SILENCE_MS);
    resetSilenceTimer();
    source.addEventListener("open", online);
    source.addEventListener("ping", resetSilenceTimer);
    source.addEventListener("board", (event) => onState(JSON.parse(event.data)));
    source.addEventListener("gone", onLinkGone);
    source.addEventListener("error", poll);
  }

  tabs?.addEventListener("message", () => {
    if (source && ++newerStreams >= MAX_STREAMS) poll();
  });
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("offline", poll);
  addEventListener("pagehide", stop);
  addEventListener("pageshow", (event) => event.persisted && open());
  open();
  return status;
}
