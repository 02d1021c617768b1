const collator = new Intl.Collator(undefined, { numeric: true });

function sortBy(heading) {
  const body = heading.closest("table").tBodies[0];
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.cells) other.ariaSort = null;
  heading.ariaSort = direction > 0 ? "ascending" : "descending";
  const compare = heading.classList.contains("number")
    ? (a, b) => parseFloat(a) - parseFloat(b)
    : collator.compare;
  const rows = [...body.rows].map((row) => [row.cells[heading.cellIndex].textContent.trim(), row]);
  rows.sort(([a], [b]) => !a - !b || direction * compare(a, b)); // blanks stay last
  body.replaceChildren(); // moving rows within a live table is many times slower
  for (const [, row] of rows) body.append(row);
  showRows();
}

// Laying out thousands of rows takes seconds, so the rest wait until they are asked for.
const [find, more] = ["find", "more"].map((id) => document.getElementById(id));
let limit = 500;

function showRows() {
  const wanted = find.value.toLowerCase();
  let shown = 0;
  for (const row of document.querySelectorAll("#students tbody tr")) {
    row.hidden = !row.cells[0].textContent.toLowerCase().includes(wanted) || ++shown > limit;
  }
  more.hidden = shown <= limit;
}

function showAll() {
  limit = Infinity;
  showRows();
}

for (const heading of document.querySelectorAll(".sortable thead th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading));
  heading.append(button);
}
find.addEventListener("input", showRows);
more.addEventListener("click", showAll);
addEventListener("beforeprint", showAll);
find.hidden = false;
showRows();
document.getElementById("students").classList.add("ready");
