// Every number that a bundled claim's page prints in its working and legends must agree with claims.json. The sums are
// worked again here. It runs whatever trials the record's store lacks.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assay, here, temporaryFolder } from "./harness.js";

/**
 * @typedef {{ estimate: number | null, interval: number[], description?: string, items?: { value: number }[] }} Value
 * @typedef {{ text: string, difference: number, interval: number[], accepted: number[] }} Test
 * @typedef {{ values: Record<string, Value>, tests: Test[] }} Case
 * @typedef {Case & { id: string, verdict: string, quoted: Record<string, Value>, control_case: Case | null }} Claim
 */

const site = temporaryFolder();
assay("build", path.join(here, "../.."), "--out", site);
/** @param {string} address */
const read = (address) => readFileSync(path.join(site, address), "utf8");
/** @type {Claim[]} */
const claims = JSON.parse(read("claims.json")).claims;

/** @param {string} html */
const textOf = (html) =>
  html.replace(/<[^>]*>/g, "").replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("−", "-");
/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const groupsOf = (text, pattern) => [...text.matchAll(pattern)].map((match) => match.slice(1).map(textOf));
const number = /(?<![\w.])-?\d+(?:\.\d+)?(?:e[-+]?\d+)?/g;

/**
 * How far a number may be from what is printed. Zeros at the end are not printed, and there are at least three digits.
 * @param {string} printed
 */
function roundingOf(printed) {
  const digits = Math.max(3, printed.replace(/e.*|\D/g, "").replace(/^0+/, "").length);
  return 0.5001 * 10 ** (Math.floor(Math.log10(Math.abs(Number(printed)))) - digits + 1) + 1e-12;
}
/**
 * @param {string} printed
 * @param {number | null} value
 */
const agrees = (printed, value) => value !== null && Math.abs(Number(printed) - value) <= roundingOf(printed);

/** @param {number[]} list */
const mean = (list) => list.reduce((sum, each) => sum + each) / list.length;
/** @type {(a: number[], b: number[]) => number} */
const covariance = (a, b) => mean(a.map((each, index) => (each - mean(a)) * (b[index] - mean(b))));
/** Those that the bundled checks use. */
const functions = {
  ln: Math.log,
  sqrt: Math.sqrt,
  exp: Math.exp,
  abs: Math.abs,
  mean,
  min: (/** @type {number[]} */ ...items) => Math.min(...items.flat()),
  max: (/** @type {number[]} */ ...items) => Math.max(...items.flat()),
  /** @type {typeof covariance} */
  correlation: (a, b) => covariance(a, b) / Math.sqrt(covariance(a, a) * covariance(b, b)),
};

/**
 * The value of a printed formula, and how far the rounding of its numbers could move it.
 * @param {string} formula
 */
function work(formula) {
  const numbers = formula.match(number) ?? [];
  const nudged = (/** @type {number} */ which) => {
    let index = 0;
    const source = formula.replace(number, (each) => `(${Number(each) + (index++ === which ? roundingOf(each) : 0)})`);
    return Function(...Object.keys(functions), `return ${source.replaceAll("^", "**")}`)(...Object.values(functions));
  };
  const value = nudged(-1);
  return { value, slack: numbers.reduce((sum, _, which) => sum + Math.abs(nudged(which) - value), 1e-12) };
}

/**
 * @param {string} sum such as `2.5 - 1.5 > 0.5, which is 1 > 0.5`
 * @param {Test} tested
 * @param {Value[]} values
 */
function checkSum(sum, tested, values) {
  const [formula, result = formula] = sum.split(/, which is |, worked out for each seed and then averaged, is /);
  const [left, right, tolerance] = result.split(/ [<>=]=? | within /);
  const difference = work(`(${left}) - (${right})`);
  assert.ok(Math.abs(difference.value - tested.difference) <= difference.slack, sum);
  if (tolerance) assert.ok(agrees(tolerance, tested.accepted[1]), sum);
  if (/\b[a-z_]\w*\b(?!\()/i.test(formula.replace(/ within .*/, ""))) return; // it has names, and is no sum of numbers
  const known = [...values.map((each) => each.estimate), ...(tested.text.match(number) ?? []).map(Number)];
  for (const [index, side] of formula.split(/ [<>=]=? | within /).slice(0, 2).entries()) {
    const singles = side.replace(/\[.*?\]/g, "").match(number) ?? []; // the JSON has a series' mean, and not its items
    for (const each of singles) assert.ok(known.some((value) => agrees(each, value)), `${each} in ${sum}`);
    const gap = work(`(${side}) - (${[left, right][index]})`);
    assert.ok(Math.abs(gap.value) <= gap.slack, `not true as printed: ${sum}`);
  }
}

/**
 * A reason gives an estimate and its interval, of the difference or of one side.
 * @param {string} reason
 * @param {Test} tested
 */
function checkReason(reason, tested) {
  for (const [value, low, high] of groupsOf(reason, / is (\S+) \[(\S+), (\S+)\]/g)) {
    const width = work(`(${high}) - (${low})`);
    assert.ok(Math.abs(width.value - (tested.interval[1] - tested.interval[0])) <= width.slack, reason);
    assert.ok(Number(low) <= Number(value) && Number(value) <= Number(high), reason);
  }
}

/**
 * @param {string} svg
 * @param {Claim} claim
 * @param {Value[]} values
 */
function checkLegend(svg, claim, values) {
  const texts = groupsOf(svg, /<text[^>]*>([^<]*)/g).flat();
  assert.match(groupsOf(svg, /<text class="heading[^>]*>([^<]*)/g).join(" "), new RegExp(`” .*${claim.verdict}`));
  const slopes = values.filter((value) => value.description?.startsWith("exponent"));
  // What each test of one slope alone compares it with.
  const targets = claim.tests.flatMap((tested) => {
    const [left, right] = tested.text.split(/ [<>=]=? | within /).map((name) => claim.values[name]?.estimate);
    const slope = left ?? right ?? NaN;
    return { tested, value: left === undefined ? slope + tested.difference : slope - tested.difference };
  });
  for (const text of texts) {
    const [slope = "", tolerance] = text.match(number) ?? [];
    if (text.startsWith("fitted slope")) assert.ok(slopes.some((each) => agrees(slope, each.estimate)), text);
    if (!text.startsWith("claimed")) continue;
    const equality = text.startsWith("claimed slope");
    const target = targets.find((each) => each.tested.text.includes("==") === equality && agrees(slope, each.value));
    assert.ok(target && (!tolerance || agrees(tolerance, target.tested.accepted[1])), text);
  }
}

test("the working and the legends of each bundled claim agree with its JSON", () => {
  const tested = claims.filter((claim) => claim.tests.length > 0);
  assert.ok(tested.length > 80);
  const files = readdirSync(path.join(site, "claims"));
  for (const claim of tested) {
    const page = read(`claims/${claim.id}.html`);
    const cases = [claim, ...(claim.control_case ? [claim.control_case] : [])];
    const measured = cases.flatMap((each) => Object.entries(each.values));
    const values = [...Object.values(claim.quoted), ...measured.map(([, value]) => value)];

    for (const [name, ...printed] of groupsOf(page, /<tr><td><var>(\w+)<.*?"number">(\S+) \[(\S+), (\S+)\]/g)) {
      const fits = (/** @type {Value} */ { estimate, interval }) =>
        [estimate, ...interval].every((value, index) => agrees(printed[index], value) || value === null);
      assert.ok(measured.some((each) => each[0] === name && fits(each[1])), `${claim.id}: ${name} is ${printed}`);
    }
    const workings = groupsOf(page, /<p class="sum">(.*?)<\/p><p>(.*?)<\/p>/g);
    const tests = cases.flatMap((each) => each.tests);
    assert.equal(workings.length, tests.length, claim.id);
    workings.forEach(([sum, reason], index) => {
      if (tests[index].difference === null) return; // not finite
      checkSum(sum, tests[index], values);
      checkReason(reason, tests[index]);
    });
    for (const file of files.filter((name) => name.startsWith(`${claim.id}.`) && name.endsWith(".svg"))) {
      checkLegend(read(`claims/${file}`), claim, values);
    }
  }
});

test("each bundled belief that is refuted leads with a claim that holds", () => {
  const beliefs = claims.filter((claim) => claim.verdict === "refuted");
  assert.ok(beliefs.length > 30);
  for (const { id } of beliefs) {
    const lead = /class="sentence" href="[^"]*\/([\w-]+)\.html"/.exec(read(`claims/${id}.html`).split("<h1")[0]);
    assert.equal(claims.find((claim) => claim.id === lead?.[1])?.verdict, "holds", id);
  }
});
