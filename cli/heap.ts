import { setFlagsFromString } from "node:v8";

/** V8 lets the heap grow fourfold between collections, which long replies or many ZIPs would fill. */
export function collectGarbageSooner(): void {
  setFlagsFromString("--heap-growing-percent=25");
}

/** Also stops V8 from enlarging its young generation as a process works on, at a tenth more time. */
export function keepMemoryFlat(): void {
  collectGarbageSooner();
  setFlagsFromString("--semi-space-growth-factor=1");
}
