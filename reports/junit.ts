import { excuseOf } from "../runner/gate.js";
import { isBinding } from "../runner/verdict.js";
import type { Report, Result } from "../spec/generated/report.js";
import { detailLines } from "./details.js";
import { inertLine } from "./inert.js";
import { type Markup, markup } from "./markup.js";
import { resultsOfClass, statusOf } from "./status.js";
import { secondsOf } from "./wording.js";

type Element = "failure" | "error" | "skipped";

/** A suite per class and a case per check. Only what stops the build is a failure or an error. */
export function renderJunit(report: Report): string {
  const suites = report.classes.map(({ name }) => suite(name, report));
  return markup`<?xml version="1.0" encoding="UTF-8"?>
    <testsuites name="${report.suite.name}" ${counts(report.results, report)} time="${secondsOf(report)}">
    ${suites}</testsuites>
  `.toString();
}

function suite(name: string, report: Report): Markup {
  const results = resultsOfClass(report, name);
  const skipped = results.filter((result) => elementOf(result, report) === "skipped").length;
  const timestamp = report.startedAt.slice(0, "2026-01-01T00:00:00".length);
  return markup`<testsuite name="${name}" ${counts(results, report)} skipped="${skipped}" time="0" timestamp="${timestamp}">
    <properties><property name="profile" value="${report.profile}"/><property name="seed" value="${report.seed}"/></properties>
    ${results.map((result) => testCase(result, report))}</testsuite>
  `;
}

function counts(results: Result[], report: Report): Markup {
  const count = (element: Element): number =>
    results.filter((each) => elementOf(each, report) === element).length;
  return markup`tests="${results.length}" failures="${count("failure")}" errors="${count("error")}"`;
}

function testCase(result: Result, report: Report): Markup {
  return markup`<testcase classname="${result.class}" name="${result.id}" time="0">${explanation(result, report)}</testcase>
  `;
}

function explanation(result: Result, report: Report): Markup | undefined {
  const element = elementOf(result, report);
  if (!element) return undefined;
  const message = inertLine(result.message);
  const details = detailLines(result, report).join("\n");
  if (element !== "skipped") {
    return markup`<${element} type="${result.level}" message="${message}">${details}</${element}>`;
  }
  const output = result.replay && markup`<system-out>${details}</system-out>`;
  const reason = excuseOf(result, report) ? "known failure" : statusOf(result, report);
  return markup`<skipped message="${reason}: ${message}"/>${output}`;
}

function elementOf(result: Result, report: Report): Element | undefined {
  const { outcome, level } = result;
  if (outcome === "pass") return undefined;
  if (outcome === "untested" && level === "MUST" && report.requireAll) return "error";
  if (!isBinding(result, report) || excuseOf(result, report)) return "skipped";
  if (outcome === "fail") return "failure";
  return outcome === "error" ? "error" : "skipped";
}
