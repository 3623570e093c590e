// The server draws the page. This fetches it again when it has changed, mends what differs, and keeps the clock.

const askEvery = 500;
const silenceLimit = 8000; // for any one request
const pageTurn = 10000;
const attention = 60000; // for how long after a key or a touch no page is turned

let query = location.search;
let status, shownVersion, shownAddress, shownText;
let current = Date.now(); // when the board was last known to be up to date
let lost = false;
let skew = 0; // the server's clock less ours

function address() {
  const asked = new URLSearchParams(query);
  if (isWall()) asked.set("size", pageSize());
  return `${location.pathname}?${asked}`;
}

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
    for (let tries = 0; tries < 2 && (shownVersion !== latest.version || shownAddress !== address()); tries++) {
      shownVersion = latest.version;
      const asked = address(); // The page that comes may change how many tables fit.
      show(await get(asked));
      shownAddress = asked;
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

function show(text) {
  if (text === shownText) return;
  shownText = text;
  const page = new DOMParser().parseFromString(text, "text/html");
  const policyOf = (of) => of.querySelector("meta[http-equiv]").content;
  if (policyOf(page) !== policyOf(document)) return location.reload(); // The server has another style or script now.
  const before = new Map(findAll(".leader").map((leader) => [leader, leader.textContent]));
  document.title = page.title;
  mend(find("#board"), page.querySelector("#board"));
  tick();
  layOut();
  if (matchMedia("(prefers-reduced-motion)").matches) return;
  for (const leader of findAll(".leader").filter((leader) => before.get(leader) !== leader.textContent)) {
    for (const card of findAll(".card", leader)) card.animate({ transform: ["rotateY(90deg)", "none"] }, { duration: 500, easing: "ease-out" });
  }
}

// These are set by layOut and by the viewer.
const ownAttributes = ["style", "hidden", "open"];

// mend makes a node equal to a fresh one. It keeps each element that it can, and with it the scroll position, a swipe and the focus.
function mend(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return;
  }
  for (const name of new Set([...node.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (ownAttributes.includes(name) || node.getAttribute(name) === fresh.getAttribute(name)) continue;
    if (fresh.hasAttribute(name)) node.setAttribute(name, fresh.getAttribute(name));
    else node.removeAttribute(name);
  }
  // Moving an element would take its focus, so the others are removed from around it.
  const kindOf = (child) => child.id || child.nodeName;
  const unused = new Set(node.childNodes);
  const pairs = [...fresh.childNodes].map((wanted) => {
    const old = wanted.nodeType === Node.ELEMENT_NODE || !fresh.children.length ? [...unused].find((child) => kindOf(child) === kindOf(wanted)) : undefined;
    unused.delete(old);
    return [old, wanted];
  });
  for (const child of unused) child.remove();
  pairs.forEach(([old, wanted], i) => {
    if (node.childNodes[i] !== (old ?? wanted)) node.insertBefore(old ?? wanted, node.childNodes[i] ?? null);
    if (old) mend(old, wanted);
  });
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

let attendedUntil = 0;
for (const event of ["keydown", "pointerdown"]) addEventListener(event, () => (attendedUntil = Date.now() + attention));

// A wall turns its own pages, unless someone has chosen one or is using it.
setInterval(() => {
  if (!isWall()) query = location.search;
  else if (!new URLSearchParams(location.search).has("page") && Date.now() > attendedUntil) query = find("#board").dataset.turn || location.search;
  shownVersion = undefined;
}, pageTurn);

// The room for the tables also changes when an alert comes or goes.
new ResizeObserver(() => requestAnimationFrame(layOut)).observe(find("main"));
addEventListener("resize", layOut);
matchMedia("print").addEventListener("change", layOut);
setInterval(tick, 250);
layOut();
update();
