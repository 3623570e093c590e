// This expression lists what is wrong with the layout of a page, one fault in each line.
(() => {
  const faults = new Set();
  const root = document.documentElement;
  const isWall = root.classList.contains("wall");
  const slack = 1;
  const contains = (outer, inner, vertically) =>
    inner.left >= outer.left - slack && inner.right <= outer.right + slack && (!vertically || (inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack));

  if (getComputedStyle(document.body).marginTop !== "0px") faults.add("the style does not apply");
  if (!document.querySelector("main").checkVisibility({ visibilityProperty: true })) faults.add("the page is blank");
  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  if (isWall && root.scrollHeight > root.clientHeight) faults.add("the wall scrolls");
  if (document.querySelector("#board") && isWall !== (innerWidth >= 900 && !location.search.includes("all"))) faults.add("a large screen is a wall, and no other is");

  const range = new Range();
  const boxes = [];
  for (const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); texts.nextNode(); ) {
    const text = texts.currentNode;
    const parent = text.parentElement;
    const say = (fault) => faults.add(`"${text.data.trim().slice(0, 40)}" ${fault}`);
    if (!text.data.trim()) continue;
    range.selectNodeContents(text);
    for (const box of range.getClientRects()) {
      if (box.width === 0) continue;
      // A table of a report may scroll. Nothing else may hide a part of a text, or let it hang out.
      const scrolls = parent.closest(".rows");
      if (!scrolls && !contains(new DOMRect(0, 0, root.clientWidth, root.clientHeight), box, isWall)) say("is off the screen");
      for (let outer = parent; outer !== document.body; outer = outer.parentElement) {
        const clips = getComputedStyle(outer).overflow !== "visible" && outer !== scrolls;
        if ((clips || outer.matches(".panel, .chart, td, .card")) && !contains(outer.getBoundingClientRect(), box, !outer.matches(".card"))) say(`does not fit its ${outer.className || outer.localName}`);
      }
      // The footer and the alert of a list lie over it by design. The boxes of neighbouring lines touch.
      if (isWall || !parent.closest("#board footer, #alert")) boxes.push({ text, say, left: box.left, right: box.right, top: box.top + box.height / 4, bottom: box.bottom - box.height / 4 });
    }
    if (parent.closest(".name, .chart th") && !parent.closest(".long")) {
      for (const word of text.data.matchAll(/[\p{Script=Latin}\d_]+/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].filter((box) => box.width > 0).map((box) => box.top)).size > 1) say("is broken inside a word");
      }
    }
    // On a wall, a letter must be a seventieth of the screen to be read across a room.
    if (isWall && parent.closest("main .name:not(.long)") && parent.checkVisibility() && parseFloat(getComputedStyle(parent).fontSize) < innerHeight / 70) say("is too small");
  }
  boxes.sort((a, b) => a.top - b.top);
  boxes.forEach((a, i) => {
    for (let b; (b = boxes[++i]) && b.top < a.bottom; ) if (a.text !== b.text && a.left < b.right - 2 * slack && b.left < a.right - 2 * slack) a.say(`lies over "${b.text.data.trim().slice(0, 40)}"`);
  });
  return [...faults].slice(0, 10).join("\n");
})()
