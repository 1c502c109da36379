// Keeps the page up to date. It comes without figures, and takes them from the saved page that the server gives for its address.

/** Times are in milliseconds. The page rests nine times as long as its answer took, so as to need a tenth of one thread. */
const [LEAST_REST, MOST_REST, REST_PER_WORK] = [5000, 120_000, 9];
const LONGEST_ANSWER = 60_000;

/** For so long after the reader's last act, new figures wait for a drag, a selection or some typing to end. */
const PATIENCE = 10_000;

const clockTime = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit", second: "2-digit" }).format;

let request = null;
let timer;
let due = 0;
let isPaused = false;
let drawn = { data: null, time: null };
let outcome = {};
let lastAct = { time: -Infinity };

const freshness = element("p.freshness.quiet");
const pauseButton = button("Pause", togglePause);
const signOutButton = button("Sign out", signOut);
const problem = element("p.problem", { role: "alert" });
const startOver = element("a", { href: "?" }, "Open the page without its parameters");
const question = questionForm();
const signIn = signInForm(refresh);

/** Returns {data} as text, or a {problem} in words, with the reply's status and how long it says to wait. */
async function fetchFigures(signal) {
  await tryOffered(signal);
  const reply = await ask(token, "*/*", { signal });
  const { status, headers } = reply;
  const text = await reply.text();
  const data = reply.ok && /id="data" type="application\/json">\s*(\{[^<]+)/.exec(text)?.[1];
  if (data) return { data };
  const said = headers.get("content-type")?.startsWith("application/json") && JSON.parse(text).error;
  return { status, problem: explain(status, said), wait: 1000 * headers.get("retry-after") || 0 };
}

function explain(status, said) {
  if (status === 401) return token !== null || wasOffered || report ? "The server does not accept this token. It may be mistyped, or the server may have a new one." : "";
  if (!said) return `The server cannot be reached: a proxy answered with status ${status} in its place.`;
  return status === 404 ? "The store has no events yet. This page waits for them." : `The server cannot make this page: ${said}`;
}

function isReaderBusy() {
  const isTyping = document.activeElement.matches(".parts input");
  const isSelecting = !getSelection().isCollapsed && parts.contains(getSelection().anchorNode);
  return performance.now() - lastAct.time < PATIENCE && (lastAct.type === "pointerdown" || isTyping || isSelecting);
}

async function refresh() {
  stop();
  const mine = (request = new AbortController());
  timer = setTimeout(() => mine.abort(), LONGEST_ANSWER);
  const started = performance.now();
  const fetched = await fetchFigures(mine.signal).catch(() => ({ problem: `The server ${mine.signal.aborted ? "does not answer" : "cannot be reached"}.` }));
  const time = new Date();
  const rest = clamp(Math.max(REST_PER_WORK * (performance.now() - started), fetched.wait ?? 0), LEAST_REST, MOST_REST);
  while (request === mine && fetched.data && fetched.data !== drawn.data && isReaderBusy()) await new Promise((done) => setTimeout(done, 100));
  if (request !== mine) return;
  stop();
  outcome = { ...fetched, rest };
  due = outcome.status === 401 ? Infinity : performance.now() + rest;
  schedule();
  if (outcome.data) showFigures({ data: outcome.data, time });
  showState();
}

function stop() {
  clearTimeout(timer);
  request?.abort();
  request = null;
}

function schedule() {
  if (request) return;
  clearTimeout(timer);
  if (!document.hidden && !isPaused && due < Infinity) timer = setTimeout(refresh, due - performance.now());
}

function togglePause() {
  isPaused = !isPaused;
  (isPaused ? stop : refresh)();
  showState();
}

function showFigures(fresh) {
  try {
    // What stands above the figures must have its final height before a link scrolls to a key.
    showState();
    if (fresh.data !== drawn.data) (report ? draw : arrive)(JSON.parse(fresh.data));
    drawn = fresh;
  } catch (error) {
    outcome.problem = "The figures cannot be drawn, perhaps because the server has a new version. Reload the page.";
    reportError(error);
  }
}

function showState() {
  const isRefused = outcome.status === 401;
  const isStale = drawn.time !== null && Boolean(outcome.problem);
  const next = isPaused ? "paused" : `${outcome.problem ? "tries again" : "refreshes"} every ${plural(Math.round(outcome.rest / 1000), "second")}`;
  if (drawn.time) freshness.textContent = `Updated ${clockTime(drawn.time)}${isRefused ? "" : ` · ${next}`}`;
  else freshness.textContent = isRefused ? "Not signed in" : outcome.problem ? `No figures yet · ${next}` : "Counting…";
  freshness.classList.toggle("current", drawn.time !== null && !isStale && !isPaused);

  // A screen reader would say the same words again.
  const words = `${isStale ? `These figures are stale, from ${clockTime(drawn.time)}. ` : ""}${outcome.problem ?? ""}`;
  if (problem.textContent !== words) problem.textContent = words;
  startOver.hidden = outcome.status !== 400;
  pauseButton.textContent = isPaused ? "Resume" : "Pause";
  pauseButton.hidden = drawn.time === null || isRefused;
  signOutButton.hidden = token === null;
  question.hidden = isRefused || outcome.rest === undefined;
  signIn.hidden = !isRefused;
  if (isRefused && !report) signIn.elements[0].focus();
}

for (const type of ["pointerdown", "pointerup", "pointercancel", "keydown", "input"]) {
  addEventListener(type, () => (lastAct = { type, time: performance.now() }), true);
}
document.addEventListener("visibilitychange", schedule);
// A link that is pasted into this tab loads nothing, since only its fragment is new.
addEventListener("hashchange", () => takeLinkToken() && refresh());
// Another tab has signed in or out.
addEventListener("storage", ({ key }) => key === TOKEN_ITEM && location.reload());
// The Back button may revive this page as it was left, with other conditions typed in and a token that has been signed out.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

header.after(element("div.live", question, element("div.state", freshness, pauseButton, signOutButton)), problem, startOver, signIn);
takeLinkToken();
showState();
refresh();
