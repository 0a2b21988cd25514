import { parcelsIn } from "./lines.js";
import { badFields } from "./rules.js";

export function summarise(manifest) {
  const summary = { accepted: 0, grams: 0, rejected: [] };
  const seen = new Set();

  for (const { line, parcel } of parcelsIn(manifest)) {
    const fields = badFields(parcel);
    if (!fields.includes("tracking")) {
      if (seen.has(parcel.tracking)) fields.unshift("tracking");
      seen.add(parcel.tracking);
    }
    if (fields.length > 0) {
      summary.rejected.push({ line, fields });
    } else {
      summary.accepted += 1;
      summary.grams += parcel.grams;
    }
  }
  return summary;
}
