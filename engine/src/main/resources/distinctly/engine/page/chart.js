// A chart with its controls, for mouse, touch and keyboard. All daily charts show the same dates.

const RANGES = [["7 days", 7], ["28 days", 28], ["90 days", 90], ["1 year", 365]];
const DARK = matchMedia("(prefers-color-scheme: dark)");
const charts = new Set();

/** Says what the marks of some lines mean, leaving out those that do not occur. */
function marksOf(lines, since) {
  const windows = lines.flatMap((line) => (line.length > 1 ? kinds(line, since) : []));
  const parts = lines[0].length > 1 ? [] : lines[0].points.filter((point, index) => shortfall(point, dayOf(lines[0], index), 1));
  return [
    windows.includes("short") && "Lines leave out windows that are not full.",
    windows.includes("gappy") && "A dotted line lacks a few days.",
    parts.some((point) => point[DAYS_WITH_DATA] === 0) && "Shaded days lack data.",
    parts.some((point) => point[COUNT] > 0) && "An outlined bar is only part of a day.",
  ].filter(Boolean).join(" ");
}

/**
 * Makes the chart of everybody or of a key. It draws itself once it is in the page, until remove() is called.
 * A key without lines has only the few points of its trend, so it shows them all and keeps a date of its own.
 */
function chart(subject, since, hasShare) {
  const daily = subject.lines !== undefined;
  const lines = subject.lines ?? [subject.trend];
  const { step, points, last } = lines[0];
  const title = daily ? "Day by day" : `In steps of ${days(step)}`;
  const range = () => [span.first - step / 2, span.last + step / 2];
  const choose = daily ? showDay : (day) => setView({ "key-day": isoDate(day) });
  const first = dayOf(lines[0], 0);
  const nearest = (day) => clamp(last - step * Math.round((last - day) / step), first, last);
  const measure = () => (hasShare && view.get("measure") === "share" ? SHARE : COUNT);
  const isShown = (line) => lines.length === 1 || viewLines().includes(line.length);
  const move = (steps) => choose(nearest(span.day + steps * step));
  const total = report.last - report.first + 1;
  let span;
  let plot = null;
  let drawnFor = {};

  const ranges = choices("Range", [...RANGES.filter(([, length]) => length < total), RANGES.find(([, length]) => length === total) ?? ["All", total]],
    (length) => showRange(length, span.day > span.last - length ? span.last : span.day + (length >> 1)));
  const measures = choices("Measure", [["Count", COUNT], ["Share", SHARE]], (choice) => setView({ measure: choice === SHARE ? "share" : null }));
  const earlier = button("‹", () => move(-1), { "aria-label": "Earlier date" });
  const later = button("›", () => move(1), { "aria-label": "Later date" });
  const picker = element("input", {
    type: "date", "aria-label": "Date", min: isoDate(first), max: isoDate(last), required: "",
    // While a date is being typed, it passes through others that are out of range.
    onchange: () => picker.validity.valid && choose(nearest(picker.valueAsNumber / MILLIS_PER_DAY)),
    onblur: () => read(span.day),
  });
  const weekday = element("span.weekday.quiet");
  const marker = element("div.marker");
  const legend = lines.map((line) => element("button.reading", colored(line.length), {
    type: "button",
    onclick: () => toggleLine(line.length),
  }, element("span.name", line.length === 1 ? "That day" : days(line.length)), element("strong"), element("span.quiet")));

  const dayAt = (event) => nearest(clamp(plot.posToVal(event.clientX - plot.over.getBoundingClientRect().left, "x"), span.first, span.last));
  const canvas = element("div.canvas", {
    tabindex: 0, role: "slider", "aria-label": `Date in the chart: ${title}`, "aria-valuemin": first, "aria-valuemax": last,
    // A chart that is drawn anew under a resting mouse gets no move.
    onpointerenter: (event) => event.pointerType === "mouse" && read(dayAt(event)),
    onpointermove: (event) => (event.pointerType === "mouse" ? read(dayAt(event)) : choose(dayAt(event))),
    onpointerup: (event) => choose(dayAt(event)),
    onpointerleave: () => read(span.day),
    onkeydown(event) {
      const steps = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -7, PageUp: 7, Home: -points.length, End: points.length }[event.key];
      if (steps === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      move(steps);
    },
  });

  function read(day) {
    const spoken = lines.map((line, place) => {
      const point = pointOn(line, day);
      const lack = shortfall(point, day, line.length);
      const [name, value, remark] = legend[place].children;
      const empty = point[DAYS_WITH_DATA] === 0 && point[COUNT] === 0;
      value.textContent = empty ? "–" : amount(point, measure());
      remark.textContent = lack || interval(point, measure());
      legend[place].setAttribute("aria-pressed", isShown(line));
      return `${name.textContent}: ${value.textContent} (${remark.textContent})`;
    });
    if (picker.value !== isoDate(day)) picker.value = isoDate(day);
    weekday.textContent = date(day, WEEKDAY);
    canvas.setAttribute("aria-valuenow", day);
    canvas.setAttribute("aria-valuetext", `${date(day)}. ${spoken.join(". ")}`);
    marker.style.left = `${(100 * (day - range()[0])) / (range()[1] - range()[0])}%`;
    dim(earlier, day === first);
    dim(later, day === last);
  }

  function update() {
    if (!canvas.isConnected) return;
    span = daily ? viewDates() : { first, last, day: nearest(viewDay("key-day") ?? last) };
    const shown = lines.filter(isShown);
    const wanted = { look: [measure(), shown.map((line) => line.length), canvas.clientWidth, DARK.matches].join(), range: range().join() };
    if (wanted.look !== drawnFor.look) {
      plot?.destroy();
      plot = drawPlot(canvas, { lines, shown, since, measure: measure(), range, zoom: (from, to) => daily && showRange(Math.max(2, to - from + 1), to) });
      plot.over.append(marker);
    } else if (wanted.range !== drawnFor.range) {
      plot.setScale("x", { min: range()[0], max: range()[1] });
    }
    drawnFor = wanted;
    ranges.mark(span.last - span.first + 1);
    measures.mark(measure());
    read(span.day);
  }

  const node = element("div.chart",
    element("div.bar", element("h2", title), hasShare && measures, daily && total > RANGES[0][1] && ranges),
    canvas,
    element("div.readout", element("div.stepper", earlier, weekday, picker, later), legend),
    element("p.help.quiet", marksOf(lines, since),
      element("span.mouse", ` Click or use the arrow keys to choose a date${daily ? ", and drag to zoom" : ""}.`),
      element("span.touch", " Touch the chart to choose a date."),
      lines.length > 1 && " Each figure shows or hides its line."));
  const resizing = new ResizeObserver(update);
  resizing.observe(canvas);
  const handle = {
    node,
    update,
    plot: () => plot,
    remove() {
      charts.delete(handle);
      resizing.disconnect();
      plot?.destroy();
    },
  };
  charts.add(handle);
  return handle;
}

DARK.addEventListener("change", () => setView({}));
