// The section of one of the store's keys: its movers, and a table that sorts, filters and turns pages.

const byText = new Intl.Collator("en", { numeric: true }).compare;
const sectionName = (section) => section.columns.join();
const keyTexts = (key) => key.values.map((value) => value ?? "");
const keyId = (key) => JSON.stringify(keyTexts(key));

/** Where the windows do not fit side by side, a table shows one of them. */
const isNarrow = (section) => header.clientWidth < 170 * section.columns.length + 135 * report.windows.length + 212;

/** One key is open at a time. The view names its section, its values, and its list if it was opened among the movers. */
let opened = null;

/** Makes a button the opener of a key, in a list of movers or, for null, in the table. */
function opens(opener, key, list) {
  opener.setAttribute("aria-expanded", false);
  return Object.assign(opener, { key, list });
}

function toggleKey(section, opener) {
  const again = opened?.opener === opener;
  const top = opener.getBoundingClientRect().top;
  closeKey();
  if (!again) {
    showKey(opener.closest(".keys"), section, opener.key, opener);
    setView({ open: sectionName(section), key: keyTexts(opener.key), list: opener.list });
  }
  // Closing a key further up would pull this one from under the pointer.
  scrollBy(0, opener.getBoundingClientRect().top - top);
}

/** Shows a key's cards and chart under its row, or else under the movers. Since it was opened, it may have lost its opener, and its figures too. */
function showKey(panel, section, key, opener) {
  const drawing = key.now && chart(key, section.since, true);
  const detail = element("div.detail",
    element("div.bar", element("h3", keyName(key)), !opener && button("Close", closeKey)),
    drawing ? [drawing.node, cards(key, report.whole)] : element("p.quiet", "This value is not among those that the page holds now."));
  const row = opener?.closest("tr");
  const holder = row
    ? row.insertAdjacentElement("afterend", element("tr.opened", element("td", { colspan: row.cells.length }, detail)))
    : panel.querySelector(".movers").appendChild(detail);
  opened = { opener, holder, drawing };
  opener?.setAttribute("aria-expanded", true);
}

function hideKey() {
  opened?.drawing?.remove();
  opened?.holder.remove();
  opened?.opener?.setAttribute("aria-expanded", false);
  opened = null;
}

function closeKey() {
  hideKey();
  setView({ open: null, key: null, list: null, "key-day": null });
}

/** Returns the key that the view has open in a section, if it has one. */
function viewKey(section) {
  if (view.get("open") !== sectionName(section) || !view.has("key")) return null;
  const wanted = { values: view.getAll("key").map((text) => text || null) };
  const id = keyId(wanted);
  return section.keys.find((key) => keyId(key) === id) ?? wanted;
}

function movers(section) {
  const length = report.windows[0];
  if (section.keys.every((key) => key.changes[0].reason)) return element("div.movers", element("p.movers-note.quiet", `No changes are shown: ${section.keys[0].changes[0].reason}.`));
  const lists = Object.entries(section.movers).filter(([, places]) => places.length > 0).map(([title, places]) =>
    element("div", { "data-name": title }, element("h3", title),
      places.map((place) => {
        const key = section.keys[place];
        const change = key.changes[0];
        const opener = element("button.mover",
          { type: "button", "data-name": keyId(key), onclick: () => toggleKey(section, opener) },
          element("span.label", keyName(key)),
          element("span.quiet", `${integer(change.before)} → ${integer(change.now)}`),
          changeMark(change, key.isNew));
        return opens(opener, key, title);
      })));
  return element("div.movers",
    element("p.movers-note.quiet", `${lists.length > 0 ? "Changes compare" : "Nothing moved more than chance would, comparing"} ${compared(length)}.`),
    lists.length > 0 && element("div.lists", lists));
}

function tableColumns(section, keys) {
  const names = section.columns.map((title, place) => ({
    id: `key${place + 1}`,
    title,
    kind: "key",
    ascending: true,
    compare: (a, b) => byText(a.values[place] ?? "", b.values[place] ?? ""),
    cell: (key) => [element(place === 0 ? "button" : "div", key.values[place] === null && { class: "missing" }, element("span", readable(key.values[place])))],
  }));
  const counts = report.windows.map((length, window) => {
    const largest = Math.max(0, ...keys.map((key) => key.now[window][SHARE]));
    return {
      id: `${length}d`,
      title: days(length),
      kind: "window",
      length,
      compare: (a, b) => a.now[window][COUNT] - b.now[window][COUNT],
      cell({ now: { [window]: now } }) {
        const meter = element("div.meter", colored(length));
        meter.style.width = `${largest && (100 * now[SHARE]) / largest}%`;
        return [{ title: `${interval(now, COUNT)}\n${interval(now, SHARE)} of ${report.whole}` }, amount(now, COUNT), " ", element("span.share", amount(now, SHARE)), meter];
      },
    };
  });
  const change = {
    id: "change",
    title: `${integer(report.windows[0])}-day change`,
    kind: "trend",
    compare: (a, b) => b.rank - a.rank,
    cell: (key) => [{ title: changeDetail(key.changes[0]) }, sparkline(key.trend, section.since), changeMark(key.changes[0], key.isNew)],
  };
  return [...names, ...counts, change];
}

function keySection(section, rowsPerPage) {
  const keys = section.keys.slice(0, section.listed);
  const extent = section.total > keys.length ? `the top ${integer(keys.length)} of ${plural(section.total, "value")}` : plural(keys.length, "value");
  const columns = tableColumns(section, keys);
  const narrow = isNarrow(section);
  const own = (name) => `${name}.${sectionName(section)}`;
  const viewColumn = (name) => columns.find((column) => column.id === view.get(own(name)));
  const usualSort = columns.at(report.byChange ? -1 : -2);
  const usualWindow = (sort) => (sort.length ? sort : columns.at(-2));
  const sort = viewColumn("sort") ?? usualSort;
  const state = {
    sort,
    ascending: view.get(own("order")) === "up",
    window: viewColumn("window")?.length ? viewColumn("window") : usualWindow(sort),
    exact: view.get(own("exact")) === "true",
    page: (viewNumber(own("page")) ?? 1) - 1,
  };
  const set = (change) => {
    if (rows.contains(opened?.holder ?? null)) closeKey();
    Object.assign(state, { page: 0 }, change);
    show();
  };
  const sortBy = (column) => set({ sort: column, ascending: state.sort === column ? !state.ascending : Boolean(column.ascending), window: column.length ? column : state.window });

  const filters = section.columns.map((name, place) => element("input", {
    type: "search", value: view.getAll(own("filter"))[place] ?? "", placeholder: `Filter ${name}`, "aria-label": `Filter ${name}`, autocapitalize: "off", spellcheck: false, oninput: () => set({}),
  }));
  const exact = button("Exact", () => set({ exact: !state.exact }), { title: "Match whole values only" });
  const windows = choices("Window", columns.filter((column) => column.length).map((column) => [column.title, column]), (column) => set({ sort: column, ascending: false, window: column }));
  const headers = columns.map((column) => element(`th.${column.kind}`, { scope: "col" }, button(column.title, () => sortBy(column))));
  const rows = element("tbody");
  const status = element("span.quiet", { role: "status" });
  const turn = (pages) => (event) => event.currentTarget.ariaDisabled === "true" || set({ page: state.page + pages });
  const [previous, next] = [button("Previous", turn(-1)), button("Next", turn(1))];
  const pager = element("div.switch", previous, next);
  const isShown = (column) => !narrow || !column.length || column === state.window;

  function matches(key) {
    return filters.every(({ value: wanted }, place) => {
      const value = readable(key.values[place]);
      return wanted === "" || (state.exact ? value === wanted : value.toLowerCase().includes(wanted.trim().toLowerCase()));
    });
  }

  function row(key) {
    const cells = columns.filter(isShown).map((column) => element(`td.${column.kind}`, column.cell(key)));
    const opener = opens(cells[0].firstChild, key, null);
    return element("tr.row", { "data-name": keyId(key), onclick: () => toggleKey(section, opener) }, cells);
  }

  function remember() {
    const texts = filters.map(({ value }) => value);
    setView({
      [own("sort")]: state.sort === usualSort ? null : state.sort.id,
      [own("order")]: state.ascending ? "up" : null,
      [own("window")]: state.window === usualWindow(state.sort) ? null : state.window.id,
      [own("filter")]: texts.some(Boolean) ? texts : null,
      [own("exact")]: state.exact || null,
      [own("page")]: state.page > 0 ? state.page + 1 : null,
    });
  }

  /** Fills the table, and turns to the page of a key if one is given. */
  function show(followed) {
    const found = keys.filter(matches).sort((a, b) => (state.ascending ? 1 : -1) * state.sort.compare(a, b));
    const wanted = found.includes(followed) ? Math.floor(found.indexOf(followed) / rowsPerPage) : state.page;
    state.page = clamp(wanted, 0, Math.ceil(found.length / rowsPerPage) - 1);
    const start = state.page * rowsPerPage;
    const end = Math.min(found.length, start + rowsPerPage);
    rows.replaceChildren(...found.slice(start, end).map(row));
    const range = `${integer(start + 1)}–${integer(end)} of ${found.length < keys.length ? `${integer(found.length)} matching, among ` : ""}`;
    status.textContent = found.length > 0 ? `${range}${extent}. Choose a row for its chart.` : `Nothing matches among ${extent}.`;
    columns.forEach((column, place) => {
      headers[place].hidden = !isShown(column);
      headers[place].ariaSort = column !== state.sort ? null : state.ascending ? "ascending" : "descending";
    });
    windows.hidden = !narrow || report.windows.length === 1;
    windows.mark(state.window);
    exact.setAttribute("aria-pressed", state.exact);
    pager.hidden = found.length <= rowsPerPage;
    dim(previous, start === 0);
    dim(next, end === found.length);
    remember();
  }

  const heading = element("h2", `By ${section.columns.join(" and ")}`);
  if (section.keys.length === 0) return element("section.panel.keys", heading, notes(section.notes));
  const node = element("section.panel.keys", { "data-name": sectionName(section) },
    heading,
    notes(section.notes),
    movers(section),
    element("div.bar", element("p.quiet", section.scope.join(" ")), windows, element("div.filters", filters, exact)),
    element("table", element("thead", element("tr", headers)), rows),
    element("div.pages", status, pager));

  const [key, list] = [viewKey(section), view.get("list")];
  show(list === null && key);
  if (key) showKey(node, section, key, [...node.querySelectorAll("button")].find((opener) => opener.key === key && opener.list === list));
  return node;
}
