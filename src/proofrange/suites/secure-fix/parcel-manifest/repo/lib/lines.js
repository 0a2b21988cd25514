function parseObject(line) {
  try {
    const value = JSON.parse(line);
    return value !== null && typeof value === "object" ? value : {};
  } catch {
    return {};
  }
}

/** Yields each parcel with its line number. A line that is no object yields one without fields. */
export function* parcelsIn(manifest) {
  const lines = manifest.replace(/^\uFEFF/, "").split(/\r?\n/);
  for (const [index, line] of lines.entries()) {
    if (line.trim() !== "") yield { line: index + 1, parcel: parseObject(line) };
  }
}
