// A board is one stop for the Tab key, and the arrow keys move within it. Its cells need
// `data-cell="row,column"` and a `tabindex`, which is 0 for one of them and -1 for the rest.

const ARROWS: Record<string, [number, number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Listens for `keydown` on the board. */
export function boardKeys(event: KeyboardEvent): void {
  const board = event.currentTarget as Element;
  const from = event.target as HTMLElement | SVGElement;
  const arrow = ARROWS[event.key];
  if (event.altKey || event.metaKey || !(arrow || ["Enter", " "].includes(event.key))) return;
  event.preventDefault();
  if (!arrow) {
    if (!event.repeat) from.dispatchEvent(new MouseEvent("click"));
    return;
  }
  const [row = 0, column = 0] = from.dataset.cell!.split(",").map((n, axis) => +n + arrow[axis]!);
  const at = (column: number) => board.querySelector<HTMLElement>(`[data-cell="${row},${column}"]`);
  // Every other row of hexagons is one cell short.
  const to = at(column) ?? at(column - 1);
  if (!to) return;
  board.querySelector<HTMLElement>('[tabindex="0"]')!.tabIndex = -1;
  to.tabIndex = 0;
  to.focus();
}
