// Numbers, dates and keys as text. Shares and changes arrive rounded, so nothing here rounds them again.

// A point is [count, lower, upper, share, lower, upper, days with data], and a day is counted from 1970.
const [COUNT, SHARE, DAYS_WITH_DATA] = [0, 3, 6];
const MILLIS_PER_DAY = 86_400_000;

const integer = new Intl.NumberFormat("en").format;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 }).format;
const percentage = (fewest) => new Intl.NumberFormat("en", { style: "percent", minimumSignificantDigits: fewest, maximumSignificantDigits: 15 }).format;
const [shortPercent, fullPercent] = [percentage(1), percentage(3)];
const percent = (share) => (share === 0 ? "0%" : fullPercent(share));
const tenths = new Intl.NumberFormat("en", { style: "percent", minimumFractionDigits: 1 }).format;
const plural = (count, thing) => `${integer(count)} ${thing}${count === 1 ? "" : "s"}`;
const days = (count) => plural(count, "day");
const amount = (point, measure, bound = 0) => (measure === SHARE ? percent : integer)(point[measure + bound]);
const interval = (point, measure) => `${amount(point, measure, 1)} – ${amount(point, measure, 2)}`;

const calendar = (parts) => new Intl.DateTimeFormat("en-GB", { ...parts, timeZone: "UTC" });
const [MONTH, DAY_OF_YEAR, DATE, WEEKDAY] = [
  { month: "short", year: "numeric" },
  { day: "numeric", month: "short" },
  { dateStyle: "medium" },
  { weekday: "short" },
].map(calendar);
const date = (day, style = DATE) => style.format(day * MILLIS_PER_DAY);
const isoDate = (day) => new Date(day * MILLIS_PER_DAY).toISOString().slice(0, 10);

/** Returns the day of a date such as 2026-01-31, and null for anything else. */
function parseDay(text) {
  const day = Date.parse(text) / MILLIS_PER_DAY;
  return Number.isInteger(day) && isoDate(day) === text ? day : null;
}

/** Names the dates of a window. Only a window of months needs its years. */
function dates(last, length, style = length > 90 ? DATE : DAY_OF_YEAR) {
  const range = style.formatRange((last - length + 1) * MILLIS_PER_DAY, last * MILLIS_PER_DAY);
  return range.replace(/(\d)\s/g, "$1\u00a0");
}

/** Says why a window's count is less than a full window's would be, or returns "". */
function shortfall(point, last, length) {
  const held = point[DAYS_WITH_DATA];
  const missing = held > 0 ? `data on ${integer(held)} of ${days(length)}` : point[COUNT] > 0 ? "lacks events" : "no data";
  return [held < length && missing, last > report.finished && "still running"].filter(Boolean).join(", ");
}

/** Shows a value on one line. Mozilla's signatures separate frames and libraries by control characters. */
function readable(value) {
  return value === null ? "(missing)" : value.replaceAll("\x1e", " ← ").replace(/[\x00-\x1f\u202a-\u202e\u2066-\u2069]/g, " ");
}

const keyName = (key) => key.values.map(readable).join(" · ");
