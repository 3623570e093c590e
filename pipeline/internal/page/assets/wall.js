// A large screen is a wall: nobody scrolls it, so all of a page must fit, in type as large as there is room for.
"use strict";

const find = (selector) => document.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

const isWall = () => innerWidth >= 900 && innerHeight >= 500 && !matchMedia("print").matches && !new URLSearchParams(location.search).has("all");

// These are in rem, of which the shorter side of a wall has 45.
const panelWidth = 18;
const panelHeight = (rows) => 9 + 2.4 * (Math.min(rows, 8) - 1);

// pageSize goes only by the screen and --top, so that each table stays on its page.
function pageSize() {
  const rem = Math.min(innerWidth, innerHeight) / 45;
  const around = find(".clock") ? 14 : 6;
  const columns = Math.floor((innerWidth / rem - 2) / panelWidth);
  return columns * Math.max(1, Math.floor((innerHeight / rem - around) / panelHeight(find("#board").dataset.top) + 0.2));
}

// arrange chooses the grid in which the panels can be largest.
function arrange(main) {
  const count = main.children.length;
  const height = panelHeight(Math.max(1, find("#board").dataset.rows));
  const scaleWith = (columns) => Math.min(main.clientWidth / columns / panelWidth, main.clientHeight / Math.ceil(count / columns) / height);
  let best = 1;
  for (let columns = 2; columns <= count; columns++) if (scaleWith(columns) > scaleWith(best)) best = columns;
  main.style.setProperty("--columns", best);
  main.style.setProperty("--rows", Math.ceil(count / best));
}

function overflows(panel) {
  const content = panel.firstElementChild;
  return content.scrollHeight > content.clientHeight || findAll(".fit, .leader, .others", panel).some((part) => part.scrollWidth > part.clientWidth);
}

const setScale = (panel, scale) => panel.style.setProperty("--scale", scale);

// showRows hides a panel's later rows, and counts them in its link.
function showRows(panel, shown) {
  const rows = findAll("li", panel);
  rows.forEach((row, i) => (row.hidden = i >= shown));
  for (const link of findAll(".more", panel)) {
    const more = Number(link.dataset.more) + Math.max(0, rows.length - shown);
    link.textContent = `and ${more} more`;
    link.hidden = more === 0;
  }
}

// largest finds, for each panel, about the largest value up to a limit that it fits with. All take each step together, which needs one layout.
function largest(panels, limit, apply) {
  const values = panels.map(() => 0);
  for (let step = limit / 2; step >= limit / 128; step /= 2) {
    panels.forEach((panel, i) => apply(panel, values[i] + step));
    panels.forEach((panel, i) => (values[i] += overflows(panel) ? 0 : step));
  }
  return values;
}

function fit(panels, limit) {
  const legible = 0.7;
  const ranked = panels.filter((panel) => panel.querySelector(".others"));
  for (const panel of ranked) {
    setScale(panel, legible);
    showRows(panel, Infinity);
  }
  const crowded = ranked.filter(overflows);
  largest(crowded, 128, showRows).forEach((rows, i) => showRows(crowded[i], rows));
  // Neighbours look best in one size, but one long name must not make all of them small.
  const scales = largest(panels, limit, setScale);
  const withHands = scales.filter((_, i) => panels[i].querySelector(".cards")).sort((a, b) => a - b);
  const common = Math.max(withHands[0] ?? limit, 0.85 * (withHands[withHands.length >> 1] ?? 0));
  panels.forEach((panel, i) => setScale(panel, Math.min(scales[i], common)));
}

function layOut() {
  document.documentElement.classList.toggle("wall", isWall());
  find("main").style.visibility = "";
  if (!isWall()) return findAll("main .panel").forEach((panel) => showRows(panel, Infinity));
  // The first page that comes is a list, with more tables than fit. Its place is taken at once.
  if (find("main").children.length > pageSize()) return find("main").style.setProperty("visibility", "hidden");
  arrange(find("main"));
  fit(findAll("main .panel"), find(".one .ranked") ? 1.5 : find(".one") ? 2.6 : 1.8);
  fit(findAll("aside .panel"), 1.1);
}
