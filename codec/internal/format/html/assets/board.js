// The server draws the page. This fetches it again when it has changed, and keeps the clock.
"use strict";

const silenceLimit = 12000; // the server speaks at least every 5 seconds
const pageTurn = 10000;

const find = (selector) => document.querySelector(selector);

let query = location.search;
let events, status, shownVersion;
let heard = Date.now(); // from the server
let tried = 0; // to connect
let lost = false;
let skew = 0; // the server's clock less ours
let loading = false;

function connect() {
  events?.close();
  tried = Date.now();
  events = new EventSource("events?rows=no");
  events.onerror = () => (lost = true);
  events.onmessage = (event) => {
    status = JSON.parse(event.data);
    heard = Date.now();
    skew = status.now - heard;
    lost = false;
    tick();
  };
}

async function load() {
  const version = status.version;
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), silenceLimit);
  loading = true;
  try {
    const reply = await fetch(location.pathname + query, { signal: timeout.signal });
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#board");
    if (!fresh) throw new Error(reply.statusText);
    const leaders = new Set([...document.querySelectorAll(".leader")].map((leader) => leader.innerHTML));
    for (const leader of fresh.querySelectorAll(".leader")) leader.classList.toggle("new", !leaders.has(leader.innerHTML));
    find("#board").replaceWith(fresh);
    shownVersion = version;
  } catch {
    lost = true;
  }
  loading = false;
  tick();
}

function spell(seconds) {
  const two = (n) => String(Math.floor(n)).padStart(2, "0");
  if (seconds >= 86400) return `${Math.floor(seconds / 86400)}d ${Math.floor((seconds % 86400) / 3600)}h`;
  return `${seconds >= 3600 ? Math.floor(seconds / 3600) + ":" : ""}${two((seconds % 3600) / 60)}:${two(seconds % 60)}`;
}

// showClock returns whether the window is over.
function showClock(clock) {
  const now = (Date.now() + skew) / 1000;
  const { start, end } = clock.dataset;
  const open = now >= start && now < end;
  clock.querySelector("b").textContent = open ? spell(Math.ceil(end - now)) : now < end ? "Not begun" : "Closed";
  clock.querySelector("small").textContent = open ? "left" : "";
  find("progress").value = (now - start) / (end - start);
  return now >= end;
}

function trouble() {
  if (lost) return `Connection lost at ${new Date(heard).toLocaleTimeString()}. This board may be out of date. Trying again…`;
  return status?.healthy === false ? "A source of hands cannot be reached. This board may be out of date." : "";
}

let askedForNextWindow = 0;

function tick() {
  const now = Date.now();
  lost ||= now - heard > silenceLimit;
  if (lost && now - tried > 2000) connect();

  const clock = find(".clock");
  if (clock && showClock(clock) && now - askedForNextWindow > 1000 && now + skew - clock.dataset.end * 1000 < 5000) {
    askedForNextWindow = now;
    shownVersion = undefined;
  }
  const message = trouble();
  if (find("#alert").textContent !== message) find("#alert").textContent = message;
  find("#alert").hidden = !message;
  document.body.classList.toggle("stale", Boolean(message));
  if (!status) return;
  find("#status").textContent = `${message ? "○ Stale" : "● Live"} · ${status.read.toLocaleString("en")} read`;
  if (!lost && !loading && shownVersion !== status.version) load();
}

// A wide screen turns its own pages, unless someone has chosen one.
setInterval(() => {
  if (!new URLSearchParams(location.search).has("page") && innerWidth > 900) {
    query = find("[rel=next]")?.search ?? location.search;
  }
  shownVersion = undefined;
}, pageTurn);

setInterval(tick, 250);
connect();
