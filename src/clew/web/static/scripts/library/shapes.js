// Tests of a value's shape, which combine. Nothing stored is used until it has passed one.

export const isText = (value) => typeof value === "string";
export const isFlag = (value) => typeof value === "boolean";
export const isObject = (value) =>
  Boolean(value) && typeof value === "object" && !Array.isArray(value);

export const between = (least, most) => (value) =>
  Number.isInteger(value) && least <= value && value <= most;
export const oneOf =
  (...choices) =>
  (value) =>
    choices.includes(value);
export const optional = (test) => (value) => value === undefined || test(value);
export const orNull = (test) => (value) => value === null || test(value);
export const listOf = (test, length) => (value) =>
  Array.isArray(value) &&
  value.length === (length ?? value.length) &&
  value.every((each) => test(each));
export const tuple =
  (...tests) =>
  (value) =>
    Array.isArray(value) &&
    value.length === tests.length &&
    tests.every((test, at) => test(value[at]));
export const mapOf = (test) => (value) =>
  isObject(value) && Object.values(value).every((each) => test(each));
export const record = (tests) => (value) =>
  isObject(value) && Object.entries(tests).every(([key, test]) => test(value[key]));

/** Rows of one length, each a string or a list, whose cells all pass a test. */
export const gridOf = (isRow, isCell) => (rows) => {
  if (!listOf(isRow)(rows) || !rows[0]?.length) return false;
  const width = [...rows[0]].length;
  return rows.every((row) => [...row].length === width && [...row].every((cell) => isCell(cell)));
};
