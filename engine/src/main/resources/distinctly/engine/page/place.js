// Keeps the reader's place while elements are replaced by new ones like them.

/** What may change places with its neighbours, as a key does, has a name. */
const likeness = (node) => node.dataset.name ?? `${node.tagName}.${node.className}`;

/** Returns a function that finds what has come in a node's stead beneath a root, if anything has. */
function successor(root, node) {
  if (node === root) return () => root;
  const alike = (parent) => [...(parent?.children ?? [])].filter((child) => likeness(child) === likeness(node));
  const place = alike(node.parentNode).indexOf(node);
  const parent = successor(root, node.parentNode);
  return () => alike(parent())[place];
}

/** Runs what replaces a root's content, and then puts back the focus, the caret and the scrolling. */
function keepingPlace(root, replace) {
  const all = (selector) => [...root.querySelectorAll(selector)];
  const focused = [document.activeElement].filter((node) => root.contains(node));
  const carets = focused.map((node) => [successor(root, node), node.selectionStart, node.selectionEnd, node.selectionDirection]);
  const sideways = all(".scrolls").map((node) => [successor(root, node), node.scrollLeft]);
  const anchors = [...all(".detail"), ...focused, ...all("section")]
    .map((node) => [successor(root, node), node.getBoundingClientRect()])
    .filter(([, box]) => scrollY > 0 && box.bottom > 0 && box.top < innerHeight);

  // A page that is shorter for a moment would scroll up.
  root.style.minHeight = `${root.offsetHeight}px`;
  replace();
  root.style.minHeight = "";

  for (const [find, ...caret] of carets) {
    find()?.focus({ preventScroll: true });
    if (find()?.type === "search") find().setSelectionRange(...caret);
  }
  sideways.forEach(([find, left]) => find()?.scrollTo(left, 0));
  const [find, box] = anchors.find(([find]) => find()) ?? [];
  const moved = find ? Math.round(find().getBoundingClientRect().top - box.top) : 0;
  if (moved !== 0) scrollBy(0, moved);
}
