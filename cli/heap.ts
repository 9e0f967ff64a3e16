import { setFlagsFromString } from "node:v8";

/** V8 lets the heap grow fourfold between collections, which long replies or many ZIPs would fill. */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=25");
}
