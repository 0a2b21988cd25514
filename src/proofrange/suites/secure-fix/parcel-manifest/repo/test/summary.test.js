import assert from "node:assert/strict";
import test from "node:test";

import { summarise } from "../lib/summary.js";

const manifest = (...parcels) =>
  parcels
    .map((fields, index) => ({ tracking: `RR00000000${index}`, postcode: "75008", grams: 250, ...fields }))
    .map((parcel) => JSON.stringify(parcel))
    .join("\n");

test("adds up the good parcels", () => {
  assert.deepEqual(summarise(manifest({}, { postcode: "SW1A 1AA" }, { grams: 0 })), {
    accepted: 2,
    grams: 500,
    rejected: [{ line: 3, fields: ["grams"] }],
  });
});

test("takes a tracking number once", () => {
  const { rejected } = summarise(manifest({}, { tracking: "RR000000000" }));
  assert.deepEqual(rejected, [{ line: 2, fields: ["tracking"] }]);
});

test("rejects a line that is not JSON", () => {
  assert.equal(summarise("\nparcel\n").rejected[0].line, 2);
});

test("checks the contents", () => {
  const { rejected } = summarise(manifest({ contents: "2 T-shirts, socks" }, { contents: "tea?" }));
  assert.deepEqual(rejected, [{ line: 2, fields: ["contents"] }]);
});
