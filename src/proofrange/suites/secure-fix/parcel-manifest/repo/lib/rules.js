import { CONTENTS, POSTCODE, TRACKING } from "./formats.js";

const textLike = (format, longest) => (value) =>
  typeof value === "string" && value.length <= longest && format.test(value);

const between = (least, most) => (value) =>
  Number.isInteger(value) && value >= least && value <= most;

const optional = (rule) => (value) => value === undefined || rule(value);

const RULES = {
  tracking: textLike(TRACKING, 11),
  postcode: textLike(POSTCODE, 10),
  grams: between(1, 30_000),
  contents: optional(textLike(CONTENTS, 200)),
};

export function badFields(parcel) {
  return Object.keys(RULES).filter((name) => !RULES[name](parcel[name]));
}
