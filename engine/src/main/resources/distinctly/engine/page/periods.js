// New against returning ids, and the cohort triangle. A period is [last day, length, days with data].

const periodName = ([last, length]) => (length > 7 ? date(last, MONTH) : dates(last, length));
const periodLabel = ([last, length]) => date(last - length + 1, length > 7 ? MONTH : DAY_OF_YEAR);
const periodTitle = (every) => (every === "week" ? "week of" : every);
const periodLack = ([last, length, held]) => (last > report.finished && report.last > report.finished ? "still running" : held === length ? "" : held === 0 ? "no data" : `${held} of ${days(length)}`);
const withInterval = (ids) => `${amount(ids, COUNT)} (${interval(ids, COUNT)})`;

/** A few new ids are hard to find among many old ones. Where the interval is wide, it stands in place of the count. */
const roughly = ([value, lower, upper]) => (upper - lower > Math.max(4, value / 2) ? `${integer(lower)}–${integer(upper)}` : integer(value));

function periodHeader(period, shortHistory) {
  const lack = periodLack(period);
  return element("th", { scope: "row" }, periodLabel(period), shortHistory && "†", lack && " ", lack && element("mark", lack));
}

const historyNote = (rows, since) => rows.some((row) => row.shortHistory) && `† The data begins on ${date(since)}, too soon before this to tell who is new. `;

/** Makes a table whose cells say more, in a line below it, when they are pointed at or reached by the arrow keys. */
function explorable(label, head, rows) {
  const status = element("p.said.quiet", { role: "status" });
  const grid = rows.map((row) => [...row.querySelectorAll("td[title]")]).filter((cells) => cells.length > 0);
  const say = ({ target }) => (status.textContent = target.closest("td[title]")?.title ?? status.textContent);
  grid.flat().forEach((cell, place) => (cell.tabIndex = place === 0 ? 0 : -1));
  function onkeydown(event) {
    const move = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
    if (!move || event.altKey) return;
    event.preventDefault();
    const row = grid.findIndex((cells) => cells.includes(event.target));
    grid[row + move[0]]?.[grid[row].indexOf(event.target) + move[1]]?.focus();
  }
  const table = element("table", { role: "grid", "aria-label": label, onkeydown, onpointerover: say },
    element("thead", element("tr", head.map((title) => element("th", { scope: "col" }, title)))), element("tbody", rows));
  table.addEventListener("focusin", (event) => {
    grid.flat().forEach((cell) => (cell.tabIndex = cell === event.target ? 0 : -1));
    say(event);
  });
  status.textContent = "Choose a figure for its interval.";
  return element("div", element("div.scrolls", table), status);
}

function noveltyPanel({ every, novelty }, since) {
  const most = Math.max(1, ...novelty.map((row) => row.fresh[COUNT] + row.returning[COUNT]));
  const rows = novelty.map(({ period, fresh, returning, shortHistory }) => {
    const parts = [["returning", returning], ["new", fresh]];
    const counted = period[2] > 0 || fresh[COUNT] + returning[COUNT] > 0;
    return element(periodLack(period) || shortHistory ? "tr.partial" : "tr", periodHeader(period, shortHistory),
      parts.map(([name, ids]) => (counted ? element("td", { title: `${periodName(period)}: ${withInterval(ids)} ${name}.` }, roughly(ids)) : element("td", "–"))),
      element("td.stack", { "aria-hidden": true }, element("div", parts.map(([name, ids]) => element(`span.${name}`, { style: `width: ${(100 * ids[COUNT]) / most}%` })))));
  });
  return element("section.panel.periods.novelty",
    element("h2", "New and returning"),
    explorable("New and returning", [periodTitle(every), element("span.name.returning", "returning"), element("span.name.new", "new"), ""], rows),
    element("p.help.quiet", historyNote(novelty, since), "An id is new if it was not counted here before."));
}

function triangle(every, cells, since) {
  if (cells.length === 0) return element("p.quiet", `No ${every} with such ids has a later ${every} to follow them in.`);
  const furthest = Math.max(...cells.map((cell) => cell.after));
  const gaps = Array.from({ length: furthest }, (_, place) => place + 1);
  // Shades follow the lower bounds, so that noise makes no pattern.
  const darkest = Math.max(0.001, ...cells.map((cell) => cell.share[1]));
  const rows = cells.filter((cell, place) => cell.period[0] !== cells[place - 1]?.period[0]).map(({ period, seen, shortHistory }) =>
    element("tr", periodHeader(period, shortHistory), element("td", { title: `${periodName(period)}: ${withInterval(seen)} ids.` }, roughly(seen)), gaps.map((after) => {
      const cell = cells.find((other) => other.period[0] === period[0] && other.after === after);
      if (!cell) return element("td");
      const share = tenths(cell.share[0]);
      const [lower, upper] = cell.share.slice(1).map(cell.rough ? shortPercent : tenths);
      const shown = cell.rough ? `${lower.replace("%", "")}–${upper}` : share;
      const lack = periodLack(cell.later);
      const title = `Of the ids of ${periodName(period)}, ${share} (${lower} – ${upper}) were seen in ${periodName(cell.later)}${lack && ` (${lack})`}: ${withInterval(cell.returned)}.`;
      return lack ? element("td.partial", { title }, lack === "no data" ? "–" : `${shown}*`) : element("td.shaded", { title, style: `--shade: ${(45 * cell.share[1]) / darkest}%` }, shown);
    })));
  return element("div", explorable("Cohorts", [periodTitle(every), "ids", ...gaps.map((after) => `+${after}`)], rows),
    element("p.help.quiet",
      cells.some((cell) => periodLack(cell.later)) && `* That ${every} is still running or lacks days, so its share is low. `,
      cells.some((cell) => cell.rough) && "A range stands for a share that cannot be told from none, or may be off by more than 5 points. ",
      historyNote(cells, since)));
}

function cohortPanel(periods, since) {
  const [caption, body] = [element("p.help.quiet"), element("div")];
  const kinds = choices("Cohort", [["First seen", "first-seen"], ["All active", "active"]], (cohort) => {
    setView({ cohort });
    show(cohort);
  });
  function show(kind) {
    kinds.mark(kind);
    caption.textContent = `Of the ids ${kind === "active" ? "seen" : "first seen"} in each ${periods.every}, the share seen again so many ${periods.every}s later.`;
    body.replaceChildren(triangle(periods.every, periods[kind], since));
  }
  const telling = periods["first-seen"].filter((cell) => !cell.shortHistory && cell.share[2] - cell.share[1] < 0.2);
  const usual = 2 * telling.length > periods["first-seen"].length ? "first-seen" : "active";
  show(["first-seen", "active"].includes(view.get("cohort")) ? view.get("cohort") : usual);
  return element("section.panel.periods.cohorts", element("div.bar", element("h2", "Who came back"), kinds), caption, body);
}
