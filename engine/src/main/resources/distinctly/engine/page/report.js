// Puts the page together from a report and the view, and does so again when either is another.

const header = document.querySelector("header");
const parts = document.querySelector(".parts");
let report = null;
let narrowTables;

function draw(data) {
  keepingPlace(parts, () => {
    hideKey();
    charts.forEach((chart) => chart.remove());
    report = data;
    narrowTables = report.sections.map(isNarrow).join();
    document.title = `${report.title} · ${report.store}`;
    header.querySelector("h1").textContent = report.title;
    header.querySelector("p").textContent = `${report.store} · ${report.scope.join(" ")}`;
    parts.replaceChildren(...[
      notes(report.notes),
      element("section.headlines", { "aria-label": "Headline figures" }, cards(report.overall, report.overallWhole)),
      element("section.panel.overall", chart(report.overall, report.overall.since, report.overallWhole !== "").node),
      ...report.sections.map((section) => keySection(section, report.sections.length > 1 ? 10 : 25)),
      noveltyPanel(report.periods, report.overall.since),
      cohortPanel(report.periods, report.overall.since),
    ].filter(Boolean));
    setView({});
  });
}

/** Draws for a reader who has just come by a link, and brings the key that it names into sight. */
function arrive(data) {
  if (data === null) return;
  draw(data);
  opened?.holder.scrollIntoView({ block: "nearest" });
}

addEventListener("hashchange", () => {
  view = readView();
  arrive(report);
});
addEventListener("resize", () => report && report.sections.map(isNarrow).join() !== narrowTables && draw(report));
arrive(JSON.parse(document.getElementById("data").textContent));
