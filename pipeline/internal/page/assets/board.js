// The server draws the page. This fetches it again when it has changed, and keeps the clock.
"use strict";

const askEvery = 500;
const silenceLimit = 8000; // for any one request
const pageTurn = 10000;

const find = (selector) => document.querySelector(selector);

let query = location.search;
let status, shownVersion;
let current = Date.now(); // when the board was last known to be up to date
let lost = false;
let skew = 0; // the server's clock less ours

async function get(address) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), silenceLimit);
  const reply = await fetch(address, { signal: timeout.signal });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

// update holds no connection between its requests, since all windows of a browser share six.
async function update() {
  try {
    const latest = JSON.parse(await get("status"));
    skew = latest.now - Date.now();
    if (shownVersion !== latest.version) {
      shownVersion = latest.version;
      show(await get(location.pathname + query));
    }
    status = latest;
    current = Date.now();
    lost = false;
  } catch {
    shownVersion = undefined;
    lost = true;
  }
  setTimeout(update, askEvery);
  tick();
}

function show(page) {
  const fresh = new DOMParser().parseFromString(page, "text/html").querySelector("#board");
  const leaders = new Set([...document.querySelectorAll(".leader")].map((leader) => leader.innerHTML));
  for (const leader of fresh.querySelectorAll(".leader")) leader.classList.toggle("new", !leaders.has(leader.innerHTML));
  find("#board").replaceWith(fresh);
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
  if (lost) return `Connection lost at ${new Date(current).toLocaleTimeString()}. This board may be out of date. Trying again…`;
  return status?.healthy === false ? "A source of hands cannot be reached. This board may be out of date." : "";
}

let askedForNextWindow = 0;

function tick() {
  const now = Date.now();
  lost ||= now - current > silenceLimit;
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
  const state = message ? "○ Stale" : status.ended ? "■ Feed ended" : "● Live";
  find("#status").textContent = `${state} · ${status.read.toLocaleString("en")} read`;
}

// A wide screen turns its own pages, unless someone has chosen one.
setInterval(() => {
  if (!new URLSearchParams(location.search).has("page") && innerWidth > 900) {
    query = find("[rel=next]")?.search ?? location.search;
  }
  shownVersion = undefined;
}, pageTurn);

setInterval(tick, 250);
update();
