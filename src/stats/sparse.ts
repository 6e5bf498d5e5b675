/** The features that are not zero. Without `values`, each is 1. */
export interface SparseRow {
  columns: number[];
  values?: number[];
}

/** Rows end to end, with a last column of ones for an intercept. */
export class SparseMatrix {
  private readonly ends: Int32Array;
  private readonly columns: Int32Array;
  private readonly values: Float64Array;

  /** `width` does not count the intercept. */
  constructor(rows: SparseRow[], width: number) {
    const size = rows.reduce((sum, { columns }) => sum + columns.length + 1, 0);
    this.ends = new Int32Array(rows.length);
    this.columns = new Int32Array(size).fill(width);
    this.values = new Float64Array(size).fill(1);
    let at = 0;
    rows.forEach(({ columns, values }, i) => {
      for (let k = 0; k < columns.length; k++, at++) {
        this.columns[at] = columns[k]!;
        if (values) this.values[at] = values[k]!;
      }
      this.ends[i] = ++at;
    });
  }

  /** result = X·vector */
  times(vector: Float64Array, result: Float64Array): void {
    const { ends, columns, values } = this;
    for (let i = 0, at = 0; i < ends.length; i++) {
      let total = 0;
      for (const end = ends[i]!; at < end; at++) total += values[at]! * vector[columns[at]!]!;
      result[i] = total;
    }
  }

  /** result += Xᵀ·perRow */
  addTransposedTimes(perRow: Float64Array, result: Float64Array): void {
    const { ends, columns, values } = this;
    for (let i = 0, at = 0; i < ends.length; i++) {
      const amount = perRow[i]!;
      for (const end = ends[i]!; at < end; at++) result[columns[at]!]! += amount * values[at]!;
    }
  }
}
