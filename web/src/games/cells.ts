/** A `Cell`, as the server sends it or as the page makes it. */
export interface Cell {
  row: number;
  column: number;
}

export const same = (a: Cell, b?: Cell): boolean => a.row === b?.row && a.column === b.column;

export const among = (cells: Cell[], cell: Cell): boolean =>
  cells.some((other) => same(cell, other));

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
