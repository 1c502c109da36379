// What the reader has chosen. It is kept as the address's fragment, so that a view outlives a redraw and can be sent on.
// Anybody may have written that, so a value that makes no sense is taken as absent. What is absent follows the data.

/** The names in a view. Those of a table end in its columns, as in "sort.path,country". */
const VIEW_NAMES = /^(days|to|day|measure|lines|cohort|open|key|list|key-day)$|^(sort|order|window|filter|exact|page)\./;

/** Browsers refuse to change the address as often as a finger changes the date. */
const WRITING_DELAY = 150;

const fragment = () => new URLSearchParams(location.hash.slice(1));
const readView = () => new URLSearchParams([...fragment()].filter(([name]) => VIEW_NAMES.test(name)));
let view = readView();
let writing;

function writeView() {
  const address = Object.assign(new URL(location.href), { hash: view });
  if (address.href !== location.href) history.replaceState(null, "", address);
}

/** Gives each of some names a value, a list of them, or none for null. */
function setView(change) {
  for (const [name, values] of Object.entries(change)) {
    view.delete(name);
    [values ?? []].flat().forEach((value) => view.append(name, value));
  }
  view.sort();
  clearTimeout(writing);
  writing = setTimeout(writeView, WRITING_DELAY);
  charts.forEach((chart) => chart.update());
}

const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
const viewNumber = (name) => (/^[1-9]\d{0,6}$/.test(view.get(name)) ? Number(view.get(name)) : null);
const viewDay = (name) => parseDay(view.get(name));

/** Returns so many days up to a last one, as far as there are any, and the one among them that is nearest to a chosen day. */
function fitDates(length, wantedLast, day) {
  const last = clamp(wantedLast, Math.min(report.last, report.first + length - 1), report.last);
  const first = Math.max(report.first, last - length + 1);
  return { first, last, day: clamp(day ?? report.finished, first, last) };
}

const viewDates = () => fitDates(viewNumber("days") ?? Infinity, viewDay("to") ?? report.last, viewDay("day"));

/** A range that ends on the last day does not name it, and so follows new days. */
function showRange(length, wantedLast, chosen = viewDay("day")) {
  const { last, day } = fitDates(length, wantedLast, chosen);
  setView({
    days: length > report.last - report.first ? null : length,
    to: last === report.last ? null : isoDate(last),
    day: chosen === null ? null : isoDate(day),
  });
}

/** Chooses a day, and moves the range just far enough to show it. */
function showDay(day) {
  const { first, last } = viewDates();
  showRange(last - first + 1, clamp(last, day, day + last - first), day);
}

/** Returns the lengths of the windows that have a line. Longer ones start without, because they would flatten the days. */
function viewLines() {
  if (/^[\d,]*$/.test(view.get("lines"))) return view.get("lines").split(",").filter(Boolean).map(Number);
  return [1, ...report.windows.filter((length) => length > 1).slice(0, report.dated ? 0 : 1)];
}

function toggleLine(length) {
  const shown = viewLines();
  setView({ lines: (shown.includes(length) ? shown.filter((other) => other !== length) : [...shown, length]).join() });
}
