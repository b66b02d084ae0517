const PYTHON = { kernelspec: { display_name: "Python 3", language: "python", name: "python3" } };

/** A cell is its code, or its fields with `source` as one string. */
function cellOf(cell, runs) {
  const { source, cell_type = "code", ...rest } = typeof cell === "string" ? { source: cell } : cell;
  const ofCode = cell_type === "code" && { execution_count: runs, metadata: {}, outputs: [] };
  return { cell_type, ...ofCode, metadata: {}, ...rest, source: source.split(/(?<=\n)/) };
}

/** As Jupyter saves it, after `runs` earlier runs of a cell. */
export const notebook = (cells, { metadata = PYTHON, runs = 0 } = {}) =>
  `${JSON.stringify({ cells: cells.map((cell, index) => cellOf(cell, runs + index + 1)), metadata, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;

export const markdown = (source) => ({ cell_type: "markdown", source });

export const printing = (source, text) => ({
  source,
  outputs: [{ name: "stdout", output_type: "stream", text: text.split(/(?<=\n)/) }],
});
