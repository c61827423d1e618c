// Fetches the page again whenever the server says that something on it has changed.

import { restoreDrafts } from "./drafts.js";
import { morph } from "./morph.js";

// Long enough for a click that was aimed at the old cards to land on nothing.
const STEADY_MS = 700;
const RECONNECT_MS = 3000;

let newest = 0;
let steadying;

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export function show(fresh, url) {
  newest += 1;
  const before = cardsShown();
  morph(document.getElementById("page"), fresh.getElementById("page"));
  if (url) history.replaceState(null, "", url);
  restoreDrafts();
  if (cardsShown() !== before) holdStill();
  else if (steadying) disableVerdicts(true);
}

export async function refresh(url) {
  const turn = ++newest;
  const response = await fetch(url ?? location.href).catch(() => null);
  const fresh = response && parse(await response.text());
  if (turn !== newest) return url && refresh(url);
  if (response?.ok) show(fresh, url);
  else if (response?.status === 401 || response?.status === 403) location.reload();
  document.getElementById("offline").hidden = Boolean(response?.ok);
}

const cardsShown = () => [...document.querySelectorAll("[data-card]")].map((card) => card.id).join();

function disableVerdicts(disabled) {
  for (const button of document.querySelectorAll("[data-decides] button")) button.disabled = disabled;
}

function holdStill() {
  disableVerdicts(true);
  clearTimeout(steadying);
  steadying = setTimeout(() => {
    steadying = null;
    disableVerdicts(false);
  }, STEADY_MS);
}

export function followChanges() {
  let stream;
  // A browser allows a host only a few connections, so a hidden tab gives up its own.
  const connect = () => {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource("/live");
    stream.onmessage = () => refresh();
    stream.onerror = ({ target }) => {
      refresh();
      if (target.readyState === EventSource.CLOSED) setTimeout(connect, RECONNECT_MS);
    };
  };
  document.addEventListener("visibilitychange", connect);
  connect();
}
